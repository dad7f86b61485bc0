import { expect, test } from 'vitest';
import { addAccount, AUDITOR, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import { fileEmailChange, siteWithMember } from '#test/support/scenes/self-service.ts';

async function requestWithParty(party: 'filer' | 'subject') {
  const { site, desk } = await siteWithMember();
  const id = await fileEmailChange(site, desk, party === 'filer' ? 'mia' : 'hal', 'new@example.org');
  // So that hal is its subject and nothing more.
  if (party === 'subject') await site.db.updateTable('requests').set({ submitter: null }).execute();
  const path = `/requests/profilechange/${id}`;
  return { site, desk, path, detail: async () => (await desk.get(path)).body };
}

test.for(['filer', 'subject'] as const)(
  "a request's %s may not decide it while another could",
  async (party) => {
    const { site, desk, path, detail } = await requestWithParty(party);
    const admin = await signedIn(site, SITE_ADMIN);
    const refusal = 'You filed this request or it is about you, so someone else must decide it.';
    expect(await detail()).toMatchObject({ actions: [], refusal });
    for (const action of ['approved', 'denied']) {
      expect((await desk.post(`${path}/${action}`, { comment: 'Mine' })).body).toMatchObject({
        code: 403,
        error: refusal,
      });
    }
    expect((await admin.post(`${path}/approved`)).status).toBe(200);
    expect((await detail()).updates.at(-1)).toMatchObject({ event: 'approve', username: 'ada' });
  },
);

test('a party decides when no other active account could, and the decision carries a warning', async () => {
  const { site, desk, path, detail } = await requestWithParty('filer');
  await addAccount(site, AUDITOR);
  await addAccount(site, SITE_ADMIN);
  await setAccountStatus(site, 'ada', 'locked');
  expect((await desk.post(`${path}/approved`)).status).toBe(200);
  expect((await detail()).updates.at(-1).comment).toBe(
    '[Warning] hal decided their own request, because no one else could.',
  );
});
