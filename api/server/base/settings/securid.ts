import * as type from './setting-types.ts';
import { setting, unset } from './setting.ts';

export const securId = {
  RADIUS_URL: unset(
    type.url('radius'),
    '`radius://host:1812`, such as RSA Authentication Manager. Without it, Gatehouse checks codes itself.',
  ),
  RADIUS_SECRET: unset(type.text, 'The secret shared with that server.'),
  RADIUS_HOLDS_PIN: setting(
    type.onOff,
    'on',
    '`on` sends it the PIN followed by the code. With `off`, Gatehouse holds the PIN and sends the code alone.',
  ),
  RADIUS_TIMEOUT_MS: setting(type.integer(50, 10_000), '4000', 'How long each try waits for the answer.'),
  RADIUS_TRIES: setting(
    type.integer(1, 5),
    '3',
    'How often a request is sent before the server counts as down.',
  ),
  SECURID_WINDOWS_URL: unset(type.webUrl, 'Where people download the authenticator for Windows.'),
  SECURID_MAC_URL: unset(type.webUrl, 'Where people download the authenticator for Mac.'),
};
