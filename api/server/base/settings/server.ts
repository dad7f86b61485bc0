import * as type from './setting-types.ts';
import { setting, unset } from './setting.ts';

export const server = {
  HOST: setting(type.text, '127.0.0.1', 'The address to listen on.'),
  PORT: setting(type.integer(1, 65_535), '8080', 'The port to listen on.'),
  PUBLIC_URL: unset(
    type.origin,
    'The origin that people use. Every mailed link starts with it, and `https` turns on secure cookies and HSTS. By default it follows the host and port.',
  ),
  TLS_CERT_FILE: unset(
    type.text,
    "The server's certificate and its chain, as PEM. With it, the port speaks HTTPS.",
  ),
  TLS_KEY_FILE: unset(type.text, "That certificate's private key, as PEM."),
  TRUSTED_PROXIES: setting(
    type.listOf(type.addressOrNetwork),
    '',
    'Addresses and networks whose `X-Forwarded-For` is believed.',
  ),
  METRICS_TOKEN: unset(
    type.matching((value) => /^[!-~]{16,}$/.test(value), 'must have at least 16 characters, and no spaces'),
    'Turns on `GET /metrics` for Prometheus, which sends this as its bearer token.',
  ),
  LOG_LEVEL: setting(
    type.oneOf(['debug', 'info', 'warn', 'error', 'silent']),
    'info',
    'Logs are JSON lines on standard error.',
  ),
};
