import { expect, test } from 'vitest';
import { mintSetUpLink } from '#server/changes/accounts/set-up-link.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { mailedCode } from '#test/support/personas.ts';
import { confirmationSecret, siteWithApplication } from '#test/support/scenes/arrange.ts';
import { SITE_SECRET } from '#test/support/site.ts';

test('no token, code, link or cookie is ever in the database, the outbox or the log in clear', async () => {
  const { site, desk, path } = await siteWithApplication();
  const seen: string[] = [];
  const look = async () => seen.push(JSON.stringify(await everyRow(site.db)));
  const visitor = site.visitor();
  const email = 'zoe@example.org';

  const setUp = String(await mintSetUpLink(site.core)).split('=')[1];
  const confirmation = await confirmationSecret(site, email);
  const statusCode = await mailedCode(site, email, 'status');
  await visitor.post('/accounts/verifyrequestisvalid', { email }, { bearer: statusCode });
  await look();
  await visitor.post('/mail/confirm', { secret: confirmation });
  await desk.post(`${path}/approved`);
  await look();
  const enrolmentCode = codeIn(await site.lastMailTo(email));
  await look();
  const token = (await visitor.post('/accounts/credentials/reset', {}, { bearer: enrolmentCode })).body.ok;
  // People paste a token into the wrong box.
  await visitor.signIn(token, 'zoe');
  expect((await visitor.signIn('zoe', token)).status).toBe(200);
  await look();

  const written = [...seen, ...site.logLines].join().toLowerCase();
  const codes = [statusCode, enrolmentCode].flatMap((code) => [code, code.replaceAll('-', '')]);
  expect(written).toContain('mail-enrolment');
  for (const secret of [setUp, confirmation, token, visitor.cookie?.split('=')[1], SITE_SECRET, ...codes]) {
    expect(written).not.toContain(secret.toLowerCase());
  }
});
