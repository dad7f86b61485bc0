import { expect, test } from 'vitest';
import { setAccountStatus, siteWithApplication } from '#test/support/arrange.ts';
import { addAccount, AUDITOR, signedIn, SITE_ADMIN } from '#test/support/personas.ts';

/** An application has no signed-in party of its own, so the row is given one. */
async function requestWithParty(party: 'filer' | 'subject') {
  const scene = await siteWithApplication();
  const columns = party === 'filer' ? { submitter: 'hal' } : { account_id: scene.desk.account.id };
  await scene.site.db.updateTable('requests').set(columns).execute();
  return scene;
}

test.for(['filer', 'subject'] as const)(
  "a request's %s may not decide it while another could",
  async (party) => {
    const { site, desk, path, detail } = await requestWithParty(party);
    const admin = await signedIn(site, SITE_ADMIN);
    const refusal = 'You filed this request or it is about you, so someone else must decide it.';
    expect(await detail()).toMatchObject({ actions: [], refusal });
    for (const action of ['approved', 'denied', 'incomplete']) {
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
