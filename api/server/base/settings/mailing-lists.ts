import * as v from 'valibot';
import * as type from './setting-types.ts';
import { setting, unset } from './setting.ts';

export const mailingLists = {
  MAILMAN_URL: unset(
    v.pipe(
      type.webUrl,
      v.check((value) => !value.includes('@'), 'must not hold a user or a password'),
    ),
    "Mailman 3's REST server, such as `http://127.0.0.1:8001`. Without it, lists are kept but carry no mail.",
  ),
  MAILMAN_USER: setting(type.text, 'restadmin', "Mailman's `admin_user`."),
  MAILMAN_PASSWORD: unset(type.text, "Mailman's `admin_pass`. Required with the URL."),
  MAILMAN_TIMEOUT_MS: setting(
    type.integer(100, 20_000),
    '10000',
    'How long to wait for each of its answers.',
  ),
};
