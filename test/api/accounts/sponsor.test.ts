import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { migrate } from '#server/store/migrations/migrate.ts';
import { addAccount, CONTACT_DETAILS, fileApplication, HELP_DESK, signedIn } from '#test/support/personas.ts';
import { startSite } from '#test/support/site.ts';

const noteOf = (email: string) => `\n\nGovernment sponsor: ${email}`;

async function approved(application: Record<string, unknown>) {
  const site = await startSite();
  const desk = await signedIn(site, HELP_DESK);
  await desk.post(`/requests/new/${await fileApplication(site, application)}/approved`);
  return { site, desk, read: async (username = 'zoe') => (await desk.get(`/accounts/${username}`)).body };
}

test('a profile update cannot change the sponsor', async () => {
  const { desk, read } = await approved({ reason: `Work${noteOf('sam@example.org')}` });
  expect(await read()).toMatchObject({ reason: 'Work', sponsor: 'sam@example.org' });
  const edit = { ...CONTACT_DETAILS, reason: `Work${noteOf('me@example.org')}`, sponsor: 'me@example.org' };
  expect((await desk.post('/accounts/zoe', edit)).status).toBe(200);
  expect((await read()).sponsor).toBe('sam@example.org');
});

test('a sponsor whom a program names in its own words is kept, and so are the words', async () => {
  const reason = 'Ask lead@example.org. My sponsor is sam@example.org.';
  expect(await (await approved({ reason })).read()).toMatchObject({ reason, sponsor: 'sam@example.org' });
});

test('an upgrade takes the sponsor from the approved request, or from an imported reason that no one edited', async () => {
  const { site, desk, read } = await approved({ reason: `Work${noteOf('sam@example.org')}` });
  await addAccount(site, { username: 'imported' });
  await addAccount(site, { username: 'boaster' });
  const rewritten = `Work${noteOf('me@example.org')}`;
  for (const username of ['zoe', 'boaster'])
    await desk.post(`/accounts/${username}`, { ...CONTACT_DETAILS, reason: rewritten });
  const longest = 'x'.repeat(255);
  await sql`update accounts set reason = ${longest + noteOf('lee@example.org')} where username = 'imported'`.execute(
    site.db,
  );
  await sql`alter table accounts drop column sponsor`.execute(site.db);
  await sql`delete from migrations where name like '%-sponsors'`.execute(site.db);
  await migrate(site.db);

  expect(await read()).toMatchObject({ reason: rewritten, sponsor: 'sam@example.org' });
  expect(await read('boaster')).toMatchObject({ reason: rewritten, sponsor: '' });
  const imported = await read('imported');
  expect(imported).toMatchObject({ reason: longest, sponsor: 'lee@example.org' });
  expect((await desk.post('/accounts/imported', imported)).status).toBe(200);
});
