import { contactEmail } from '#model/configuration.ts';
import type { JobRunner } from '#server/jobs/job-context.ts';

/** Every mail is plain text, so what people typed cannot become markup. */
export const mailNotice: JobRunner<'mail-notice'> = async ({ mailer, settings, site }, notice) => {
  const { to, subject, paragraphs, link } = notice;
  const text = [
    ...paragraphs,
    ...(link ? [`${link.lead}\n${settings.PUBLIC_URL}${link.path}`] : []),
    `-- \n${site.brand}\nQuestions? Write to ${contactEmail(site)}.\n`,
  ].join('\n\n');
  await mailer.send({ to, subject: `[${site.brand}] ${subject}`, text });
};
