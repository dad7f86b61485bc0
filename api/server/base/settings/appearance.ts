import * as type from './setting-types.ts';
import { setting, unset } from './setting.ts';

export const appearance = {
  BRAND: setting(type.text, 'Gatehouse', "The site's name, in titles and mail."),
  LOGO_FILE: unset(type.fileName, 'An image in `assets/`.'),
  CSS_THEME: unset(type.fileName, 'A stylesheet in `assets/`, named without `.css`.'),
  AGREEMENT_FILE: unset(type.fileName, 'A text file in `assets/` that people accept before they sign in.'),
};
