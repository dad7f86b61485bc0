import { join } from 'node:path';
import type { Adapters } from '#server/adapters/adapters.ts';
import { fileMailer, smtpMailer } from '#server/adapters/mail-transports.ts';
import type { Settings } from '#server/base/settings.ts';

export function wireAdapters(settings: Settings): Adapters {
  const address = settings.MAIL_FROM ?? `${settings.CONTACT_EMAIL_USERNAME}@${settings.EMAIL_DOMAIN}`;
  const sender = { name: settings.BRAND, address };
  return {
    mailer: settings.SMTP_URL
      ? smtpMailer(settings.SMTP_URL, sender)
      : fileMailer(join(settings.DATA_DIR, 'mail'), sender),
  };
}
