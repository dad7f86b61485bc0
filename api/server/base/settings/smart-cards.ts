import * as type from './setting-types.ts';
import { setting, unset } from './setting.ts';

export const smartCards = {
  CERT_CA_FILE: unset(
    type.text,
    'The authorities whose cards are accepted, as PEM: each root, and every intermediate beneath it.',
  ),
  CERT_CRL_FILE: unset(
    type.text,
    'Revocation lists, as PEM: a current one from each authority. The file is read again when it changes.',
  ),
  CERT_PORT: unset(
    type.integer(1, 65_535),
    'A second HTTPS port, on which Gatehouse itself asks for a card.',
  ),
  CERT_PROXIES: setting(
    type.listOf(type.addressOrNetwork),
    '',
    'Addresses and networks whose `X-Client-Verify` and `X-Client-Cert` are believed.',
  ),
  CERT_URL: unset(
    type.origin,
    "The origin that asks for a card: the public URL's host, on another port. By default it follows the card port.",
  ),
  CERT_AUTO_APPROVE: setting(
    type.onOff,
    'off',
    '`on` puts a registered certificate in force at once, except for staff and for a card in another name.',
  ),
};
