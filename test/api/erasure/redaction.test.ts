import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { dayOf } from '#model/days.ts';
import { runChange } from '#server/core/change.ts';
import { rotateSecret } from '#server/rotation/rotate-secret.ts';
import { headOfLog } from '#server/store/audit/audit-log.ts';
import { redactRecords } from '#server/store/audit/redactions.ts';
import { addAccount, HELP_DESK, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { chainFault, closeAndErase } from '#test/support/scenes/erasure.ts';
import { changeMembership, pendingRequestId, startWithGroup } from '#test/support/scenes/groups.ts';
import { lastingDatabase, type SiteOptions, startSite } from '#test/support/site.ts';

/** One record is about two people: Hal, from his address, corrected Mia's name. */
async function start(options?: SiteOptions) {
  const site = await startSite(options);
  const ada = await signedIn(site, SITE_ADMIN);
  const { token } = await addAccount(site, HELP_DESK);
  await addAccount(site, MEMBER);
  const hal = site.visitor('203.0.113.7');
  await hal.signIn('hal', token);
  await hal.post('/accounts/mia/name', { first_name: 'Mia', last_name: 'Married' });
  const shown = async (viewer = ada) => (await viewer.get('/audit?action=account.renamed')).body.rows[0];
  const { id } = await shown();
  const stored = () =>
    site.db.selectFrom('audit_log').selectAll().where('sequence', '=', id).executeTakeFirstOrThrow();
  const tamper = (columns: object) =>
    site.db.updateTable('audit_log').set(columns).where('sequence', '=', id).execute();
  return { site, ada, id, shown, stored, tamper };
}

test('a record loses only what is each person’s, says who redacted it and when, and every head stays valid', async () => {
  const { site, ada, shown, stored } = await start();
  const [written, head] = [await stored(), await headOfLog(site.db)];
  await closeAndErase(ada, 'mia');
  expect(await shown()).toMatchObject({
    source: '203.0.113.7',
    details: { before: '[erased]', after: '[erased]' },
  });
  const later = await headOfLog(site.db);
  await closeAndErase(ada, 'hal');

  const time = site.clock.now().toISOString();
  expect(await shown()).toMatchObject({
    sentence: 'hal corrected the name of mia from [erased] to [erased].',
    redactions: [
      { by: 'ada', time, fields: ['before', 'after'] },
      { by: 'ada', time, fields: ['source'] },
    ],
  });
  expect(await stored()).toEqual({
    ...written,
    source: '[erased]',
    details: '{"before":"[erased]","after":"[erased]"}',
  });
  for (const noted of [written, head, later]) expect(await chainFault(site, noted)).toBeUndefined();
  expect((await ada.post('/audit/export', { action: 'account.renamed' })).body.csv).toContain(
    `Redacted by ada on ${time.slice(0, 10)}`,
  );
});

test('erasing who acted leaves the details of the person whom they acted on', async () => {
  const { ada, shown } = await start();
  await closeAndErase(ada, 'hal');
  expect(await shown()).toMatchObject({ source: '[erased]', details: { after: 'Mia Married' } });
});

const CHANGES = [
  { actor: 'ada' },
  { subject: 'hal' },
  { action: 'account.readdressed' },
  { recorded_at: '2020-01-01T00:00:00.000Z' },
  { group_id: 'radar' },
  { source: '[erased] with API key 1' },
  { details: '{"before":"[erased]","after":"Eve"}' },
  { hash: 'f'.repeat(64) },
];

test('any other change to a record is noticed, after one redaction and after two', async () => {
  const { site, ada, id, stored, tamper } = await start();
  for (const username of ['mia', 'hal']) {
    await closeAndErase(ada, username);
    const sound = await stored();
    for (const change of CHANGES) {
      await tamper(change);
      expect(await chainFault(site), JSON.stringify(change)).toContain(`Record ${id} has been changed`);
      await tamper(sound);
    }
    expect(await chainFault(site)).toBeUndefined();
  }
});

test.for([[[]], [['hal']]])(
  'a redaction does not make a changed record sound (erased before: %j)',
  async ([earlier]) => {
    const { site, ada, id, shown, tamper } = await start();
    for (const username of earlier) await closeAndErase(ada, username);
    await tamper({ actor: 'ada' });
    await closeAndErase(ada, 'mia');
    expect((await shown()).details.after).toBe('[erased]');
    expect(await chainFault(site)).toBe(`Record ${id} had been changed before it was redacted.`);
  },
);

test('a redaction that no record announces is noticed, with or without a mark', async () => {
  const { site, ada, id, tamper } = await start();
  await closeAndErase(ada, 'hal');
  await tamper({ details: '{"before":"[erased]","after":"[erased]"}' });
  expect(await chainFault(site)).toContain(`Record ${id} has been changed`);
  await site.db
    .insertInto('audit_redactions')
    .values({ sequence: 1, announced_in: (await headOfLog(site.db)).sequence })
    .execute();
  expect(await chainFault(site)).toBe('Record 1 is marked as redacted, but no record announces that.');
});

test('an announcement cannot be cut off or edited', async () => {
  const { site, ada } = await start();
  await closeAndErase(ada, 'mia');
  const { sequence } = await headOfLog(site.db);
  await sql`update audit_log set actor = 'hal' where sequence = ${sequence}`.execute(site.db);
  expect(await chainFault(site)).toContain(`Record ${sequence} has been changed`);
  await sql`delete from audit_log where sequence = ${sequence}`.execute(site.db);
  expect(await chainFault(site)).toContain('no record announces that');
});

test('the second of two redactions cannot be undone or hidden', async () => {
  const { site, ada, id, stored, tamper } = await start();
  await closeAndErase(ada, 'mia');
  const afterFirst = await stored();
  await closeAndErase(ada, 'hal');
  await tamper(afterFirst);
  expect(await chainFault(site)).toContain(`a redaction of record ${id}, which has been undone`);
  await site.db
    .deleteFrom('audit_redactions')
    .where('sequence', '=', id)
    .where('announced_in', '=', (await headOfLog(site.db)).sequence)
    .execute();
  expect(await chainFault(site)).toContain(`a redaction of record ${id}, which has been undone`);
});

test('a field that is not personal is never blanked, and an announcement that names one is a fault', async () => {
  const { site } = await start();
  const row = await site.db
    .selectFrom('audit_log')
    .selectAll()
    .where('action', '=', 'sign-in.started')
    .executeTakeFirstOrThrow();
  await runChange(site.core, { actor: null, source: 'test' }, async ({ db, keys, audit }) => {
    const [redaction] = await redactRecords(db, keys, [{ row, fields: ['source', 'method'] }]);
    expect(redaction.fields).toEqual(['source']);
    audit({
      action: 'audit.redacted',
      details: { count: 1, records: [{ ...redaction, fields: ['method'] }] },
    });
  });
  expect(await chainFault(site)).toContain('blanks method, which is not personal');
});

test('a record is redacted before a rotation of the secret and again after it', async () => {
  const DATABASE_URL = await lastingDatabase();
  const { site, ada, shown } = await start({ settings: { DATABASE_URL } });
  await closeAndErase(ada, 'mia');
  const SECRET = 'another secret that is only for these tests';
  await rotateSecret(site.core, SECRET);
  const rotated = await startSite({ settings: { DATABASE_URL, SECRET } });
  const again = Object.assign(rotated.visitor(), { cookie: ada.cookie, account: ada.account });
  await closeAndErase(again, 'hal');
  expect((await shown(again)).redactions).toHaveLength(2);
  expect(await chainFault(rotated)).toBeUndefined();
});

test('the pages that read history still say who approved what, and who was an admin', async () => {
  const { site, gus, mia } = await startWithGroup();
  const ada = await signedIn(site, SITE_ADMIN);
  await changeMembership(mia, { join: ['radar-admin'] });
  const path = `/requests/membership/${await pendingRequestId(gus)}`;
  await gus.post(`${path}/approved`, { comment: 'Fine' });
  const access = (await ada.get('/accounts/mia/access')).body;
  expect(JSON.stringify(access)).toContain('"by":"gus"');
  await closeAndErase(ada, 'gus');
  expect((await ada.get('/accounts/mia/access')).body).toEqual(access);

  await closeAndErase(ada, 'mia');
  expect(
    (await ada.get(`/audit/admins?group=radar&day=${dayOf(site.clock.now())}`)).body.rows,
  ).toContainEqual(expect.objectContaining({ username: 'mia', by: 'gus' }));
  expect((await ada.get(path)).body).toMatchObject({
    is_erased: true,
    join: ['radar-admin'],
    adjudicator: 'gus',
  });
});
