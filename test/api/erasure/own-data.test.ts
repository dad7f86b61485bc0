import { expect, test } from 'vitest';
import { runChange } from '#server/core/change.ts';
import { ok } from '#test/demo/cast.ts';
import type { Caller } from '#test/support/caller.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { CONTACT_DETAILS, HELP_DESK, signedIn } from '#test/support/personas.ts';
import { createPersonalToken } from '#test/support/scenes/access-tokens.ts';
import { makeKey } from '#test/support/scenes/api-keys.ts';
import { addApp, addPasskey } from '#test/support/scenes/factors.ts';
import { changeMembership, pendingRequestId, startWithGroup } from '#test/support/scenes/groups.ts';
import { fileEmailChange, siteWithMember } from '#test/support/scenes/self-service.ts';

async function download(member: Caller) {
  return {
    ...(await ok(member.post('/my-data'))),
    activity: (await ok(member.post('/my-data/activity'))).rows,
  };
}

test('a member gets their profile, access, requests, credentials and activity, and no secret or hash', async () => {
  const { site, gus, mia } = await startWithGroup();
  await changeMembership(mia, { join: ['radar-team'], reason: 'To help' });
  await gus.post(`/requests/membership/${await pendingRequestId(gus)}/approved`);
  await makeKey(site, mia, 'mia', { name: 'Deploys' });
  await createPersonalToken(mia, { description: 'Script' });
  await addPasskey(site, mia, { name: 'Laptop' });
  await addApp(site, mia);

  const data = await download(mia);
  expect(data).toMatchObject({
    account: { username: 'mia', email: 'mia@example.org', ...CONTACT_DETAILS },
    requests: [{ request: { reason: 'To help', status: 'approved' } }],
    records: {
      api_keys: [{ name: 'Deploys' }],
      access_tokens: [{ description: 'Script' }],
      passkeys: [{ name: 'Laptop' }],
      sign_ins: [{ source: '127.0.0.1' }],
    },
  });
  expect(data.access).toContainEqual(expect.objectContaining({ name: 'radar-team', by: 'gus' }));
  expect(data.activity).toContainEqual(
    expect.objectContaining({ action: 'sign-in.started', source: '127.0.0.1' }),
  );
  expect(data.activity.at(-1).action).toBe('account.downloaded');

  const secrets = Object.values(await everyRow(site.db))
    .flatMap((rows) => rows.flatMap((row) => Object.entries(row)))
    .filter(([column, value]) => value && /hash|sealed|password|public_key/.test(column));
  expect(secrets.length).toBeGreaterThan(10);
  for (const [column, value] of secrets) expect(JSON.stringify(data), column).not.toContain(value);
});

test('it has no note of staff, no address that staff acted from, and nothing of those the member acted on', async () => {
  const { site, mia } = await startWithGroup();
  const { account } = await signedIn(site, HELP_DESK);
  const desk = site.visitor('203.0.113.7');
  await desk.signIn('hal', account.token);
  const id = await fileEmailChange(site, desk, 'mia', 'mia@harbour.example.org');
  await ok(desk.post(`/requests/profilechange/${id}/approved`, { comment: 'Staff only' }));
  for (const step of ['lock', 'unlock'])
    await ok(desk.post(`/accounts/mia/${step}`, { comment: 'Staff only' }));
  await mia.signIn('mia', mia.account.token);

  const hers = JSON.stringify(await download(mia));
  expect(hers).toContain('account.locked');
  expect(hers).not.toMatch(/Staff only|203\.0\.113|hal@/);
  const his = JSON.stringify(await download(desk));
  expect(his).toContain('203.0.113.7');
  expect(his).not.toMatch(/mia/i);
});

test('a long activity comes in parts that miss and repeat nothing', async () => {
  const { site, mia } = await siteWithMember();
  await runChange(site.core, { actor: 'mia', source: 'test' }, async ({ audit }) => {
    for (let count = 0; count < 1000; count += 1) audit({ action: 'sign-in.ended', subject: 'mia' });
  });
  const first = await ok(mia.post('/my-data/activity'));
  const second = await ok(mia.post('/my-data/activity', { after: first.next }));
  expect(second.next).toBeNull();
  const hers = (await everyRow(site.db)).audit_log.filter(({ subject }) => subject === 'mia');
  expect([...first.rows, ...second.rows].map(({ record }) => record)).toEqual(
    hers.map(({ sequence }) => sequence),
  );
});

test('downloads are throttled', async () => {
  const { mia } = await siteWithMember();
  for (let count = 0; count < 5; count += 1) await ok(mia.post('/my-data'));
  expect((await mia.post('/my-data')).status).toBe(429);
});
