import { ENROLMENT_HOURS, mintEnrolmentLink } from '#server/changes/enrolment.ts';
import type { JobRunner } from '#server/jobs/job-context.ts';
import { accountById } from '#server/store/accounts.ts';
import { mailNotice } from './notice.ts';

export const mailEnrolment: JobRunner<'mail-enrolment'> = async (context, { accountId }) => {
  const account = await accountById(context.db, accountId);
  // It may have been locked while the mail waited.
  if (account.status !== 'active') return;
  const ready = {
    to: account.email,
    subject: 'Your account is approved',
    paragraphs: [
      `Hello ${account.first_name},`,
      `Your account is approved. Your username is ${account.username}.`,
    ],
  };
  if (account.authentication_type !== 'token') {
    return mailNotice(context, { ...ready, link: { lead: 'Sign in here:', path: '/login' } });
  }
  await mailNotice(context, {
    ...ready,
    paragraphs: [
      ...ready.paragraphs,
      `You sign in with an authentication token. The link below works once, for ${ENROLMENT_HOURS} hours; ` +
        'after that, use "Reset your authentication token" on the sign-in page.',
    ],
    link: {
      lead: 'Generate your token here:',
      path: await mintEnrolmentLink(context.db, account, context.clock()),
    },
  });
};
