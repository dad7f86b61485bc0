import fc from 'fast-check';
import { expect, test } from 'vitest';
import { application, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { groupRequest, startWithGroup } from '#test/support/scenes/groups.ts';
import { listRequest } from '#test/support/scenes/lists.ts';

const SEED = 20_261_225;
const NAMES = ['ann', 'bob'];
const addressOf = (name: string) => `radar-${name}@example.org`;

const name = fc.constantFrom(...NAMES);
const step = fc.record({
  do: fc.constantFrom(
    'apply',
    'apply',
    'readdress',
    'list',
    'group',
    'approved',
    'approved',
    'denied',
    'close',
  ),
  name,
  other: name,
});

test('after any history, the forms and the import agree on which names and addresses are free', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), async (history) => {
      const { site, gus, mia } = await startWithGroup(
        {},
        { settings: { BOT_CHALLENGE: 'off', RATE_LIMIT: 'off' } },
      );
      const ada = await signedIn(site, SITE_ADMIN);
      const askForList = (local: string) =>
        gus.post('/requests/mailinglist', listRequest({ list_id: addressOf(local) }));
      const askForGroup = (id: string) => mia.post('/requests/usergroup', groupRequest({ user_group: id }));
      async function decideNewest(verdict: string) {
        const open = site.db.selectFrom('requests').select(['id', 'kind']).where('status', '=', 'pending');
        const newest = await open.orderBy('id', 'desc').executeTakeFirst();
        if (newest)
          await ada.post(`/requests/${newest.kind}/${newest.id}/${verdict}`, { comment: 'A test.' });
      }
      for (const next of history) {
        const email = addressOf(next.other).toUpperCase();
        await {
          apply: () => site.visitor().post('/requests/new', application({ username: next.name, email })),
          readdress: () => mia.post('/requests/profilechange', { username: 'mia', email, reason: 'A test.' }),
          list: () => askForList(next.name),
          group: () => askForGroup(next.name.toUpperCase()),
          approved: () => decideNewest('approved'),
          denied: () => decideNewest('denied'),
          close: () => ada.post('/requests/close', { username: next.name, reason: 'A test.' }),
        }[next.do]();
      }

      async function importAdds(records: string, csv: string) {
        const file = Buffer.from(csv).toString('base64');
        return (await ada.post(`/imports/${records}`, { file, dry_run: true })).body.to_add === 1;
      }
      const importsAccount = (username: string, email: string) =>
        importAdds('accounts', `username,email,first_name,last_name\n${username},${email},Pat,Person`);
      for (const each of NAMES) {
        const form = await site
          .visitor()
          .post('/validate/new', application({ username: each, email: 'free@example.org' }));
        expect(await importsAccount(each, 'free@example.org'), `the username ${each}`).toBe(
          form.status === 200,
        );

        const importsAddress = await importsAccount('free', addressOf(each));
        const { status, body } = await askForList(each);
        const isFreeForList = status === 200 || body.error.includes('already been requested');
        expect(importsAddress, addressOf(each)).toBe(isFreeForList);

        const importsGroup = await importAdds('groups', `id,name,admins\n${each},Another name,gus`);
        expect(importsGroup, `the group ${each}`).toBe((await askForGroup(each)).status === 200);
      }
    }),
    { seed: SEED, numRuns: 15 },
  );
});
