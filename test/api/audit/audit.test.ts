import { createHmac, hkdfSync } from 'node:crypto';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { everyRow } from '#test/support/databases/database.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { addAccount, mailedCode, MEMBER } from '#test/support/personas.ts';
import { applyAs, confirmationSecret, siteWithApplication } from '#test/support/scenes/arrange.ts';
import { type Site, SITE_SECRET, startSite } from '#test/support/site.ts';

writeThroughThread();

const auditLog = (site: Site) => site.db.selectFrom('audit_log').selectAll().orderBy('sequence').execute();

/** Written apart from the server's code, so that a change to the stored format fails here. */
function firstBrokenLink(rows: Awaited<ReturnType<typeof auditLog>>, secret = SITE_SECRET) {
  const key = Buffer.from(hkdfSync('sha256', secret, 'gatehouse', 'audit', 32)).toString('hex');
  return rows.find((row, index) => {
    const { recorded_at, actor, source, action, subject, group_id, details } = row;
    const signed = [
      rows[index - 1]?.hash ?? '',
      index + 1,
      recorded_at,
      actor,
      source,
      action,
      subject,
      group_id,
      details,
    ];
    return (
      row.sequence !== index + 1 ||
      row.hash !== createHmac('sha256', key).update(JSON.stringify(signed)).digest('hex')
    );
  })?.sequence;
}

test('each step from application to sign-out is recorded, with who did it and to whom', async () => {
  const { site, desk, path } = await siteWithApplication();
  const email = 'zoe@example.org';
  const zoe = site.visitor();
  await zoe.post('/mail/confirm', { secret: await confirmationSecret(site, email) });
  await desk.post(`${path}/comment`, { comment: 'Noted' });
  await desk.post(`${path}/incomplete`, { comment: 'Why?' });
  await zoe.post('/requests/new/pending', { comment: 'Work' }, { bearer: await mailedCode(site, email) });
  await desk.post(`${path}/denied`);
  await desk.post(`${path}/approved`);
  const { body } = await zoe.post(
    '/accounts/credentials/reset',
    {},
    { bearer: await mailedCode(site, email) },
  );
  await zoe.signIn('zoe', 'wrong');
  await zoe.signIn('zoe', body.ok);
  await zoe.get('/sessions/logout');

  const rows = await auditLog(site);
  expect(rows.filter(({ subject }) => subject === 'zoe').map(({ action, actor }) => [action, actor])).toEqual(
    [
      ['request.filed', null],
      ['request.confirmed', null],
      ['request.commented', 'hal'],
      ['request.questioned', 'hal'],
      ['request.answered', null],
      ['request.denied', 'hal'],
      ['request.approved', 'hal'],
      ['account.created', 'hal'],
      ['token.generated', null],
      ['sign-in.refused', null],
      ['sign-in.started', 'zoe'],
      ['sign-in.ended', 'zoe'],
    ],
  );
  expect(firstBrokenLink(rows)).toBeUndefined();
});

test('a record holds the time, the source and the status before and after', async () => {
  const { site, desk, id, path } = await siteWithApplication();
  site.clock.advance({ minutes: 5 });
  await desk.post(`${path}/denied`, { comment: 'Não' });
  const record = (await auditLog(site)).at(-1);
  expect(record).toMatchObject({ recorded_at: site.clock.now().toISOString(), source: '127.0.0.1' });
  expect(JSON.parse(String(record?.details))).toEqual({
    request: id,
    kind: 'new',
    before: 'pending',
    after: 'denied',
    comment: 'Não',
  });
});

test('changes made together form one chain, which shows an edit, a gap and a wrong key', async () => {
  const site = await startSite();
  await Promise.all(['al', 'bo', 'cy', 'di', 'ed', 'flo'].map((username) => applyAs(site, username)));
  const rows = await auditLog(site);
  expect(rows).toHaveLength(6);
  expect(firstBrokenLink(rows)).toBeUndefined();
  expect(firstBrokenLink(rows.map((row) => (row.sequence === 3 ? { ...row, actor: 'eve' } : row)))).toBe(3);
  expect(firstBrokenLink(rows.toSpliced(3, 1))).toBe(5);
  expect(firstBrokenLink(rows, 'another secret')).toBe(1);
});

test('a refused change leaves no record, no history and no mail', async () => {
  const { site, desk, path } = await siteWithApplication();
  await addAccount(site, { username: 'zoe' });
  const before = await everyRow(site.db);
  expect((await desk.post(`${path}/approved`)).status).toBe(409);
  expect(await everyRow(site.db)).toEqual(before);
});

test.for(['audit_log', 'jobs'])('a change that cannot write to %s does not happen at all', async (table) => {
  const { site, desk, path } = await siteWithApplication();
  const before = await everyRow(site.db);
  await sql`alter table ${sql.table(table)} rename to mislaid`.execute(site.db);
  expect((await desk.post(`${path}/approved`)).status).toBe(500);
  await sql`alter table mislaid rename to ${sql.table(table)}`.execute(site.db);
  expect(await everyRow(site.db)).toEqual(before);
  expect((await desk.post(`${path}/approved`)).status).toBe(200);
});

test('accepting the agreement is recorded with the sign-in', async () => {
  const site = await startSite({
    settings: { AGREEMENT_FILE: 'terms.txt' },
    assets: { 'terms.txt': 'Terms' },
  });
  const { token } = await addAccount(site, MEMBER);
  for (const sent of [
    { token: 'wrong', agreementAccepted: true },
    { token },
    { token, agreementAccepted: true },
  ]) {
    await site.visitor().postSolved('/sessions', { id: 'mia', ...sent });
  }
  expect((await auditLog(site)).filter(({ action }) => action === 'agreement.accepted')).toMatchObject([
    { actor: 'mia', details: '{"file":"terms.txt"}' },
  ]);
});
