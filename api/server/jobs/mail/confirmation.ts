import { daysAfter } from '#model/days.ts';
import { OPEN_STATUSES } from '#model/requests/requests.ts';
import type { JobRunner } from '#server/jobs/job-context.ts';
import { confirmAddressMail } from '#server/mail/requests.ts';
import { requestById } from '#server/store/requests/requests.ts';
import { confirmationToMail } from './mailed-secrets.ts';
import { mailNotice } from './notice.ts';

const CONFIRMATION_DAYS = 7;

export const mailConfirmation: JobRunner<'mail-confirmation'> = async (
  context,
  { requestId, email },
  job,
) => {
  // It may have been decided or cancelled while the mail waited.
  if (!OPEN_STATUSES.includes((await requestById(context.db, requestId)).status)) return;
  const expires = daysAfter(context.clock(), CONFIRMATION_DAYS);
  const secret = await confirmationToMail(context, job, requestId, expires);
  const message = confirmAddressMail(context.site.brand, secret, CONFIRMATION_DAYS);
  await mailNotice(context, { to: email, ...message }, job);
};
