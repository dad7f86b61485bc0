import { describe, expect, test } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addGroup, addMember, pendingRequestId } from '#test/support/scenes/groups.ts';
import { LIST, LIST_PATH, listRequest, startWithList } from '#test/support/scenes/lists.ts';
import { ACCOUNTS_HEADER, importFile } from '#test/support/scenes/transfer.ts';

const update = (caller: Caller, settings: object) => caller.call('PUT', LIST_PATH, settings);
const retire = (caller: Caller) => caller.post(`${LIST_PATH}/retire`, { comment: 'Replaced by chat.' });
const addresses = ({ rows }) => rows.map(({ user_email }) => user_email);

describe('changing a list', () => {
  test.for([
    [{ permission_group: 'RADAR-ops' }, ['ned'], ['gus', 'mia']],
    [{ permission_group: 'radar-admin' }, [], ['mia']],
    [{ automatic_subscription: 'false' }, [], ['gus']],
  ] as const)(
    'with %o, Mailman gains and loses just those whom the preview named',
    async ([settings, joining, leaving]) => {
      const { site, gus, mia, seats } = await startWithList();
      await addAccount(site, { username: 'ned' });
      await addMember(site, 'radar', 'ned', 'user', 'ops');
      await mia.post(LIST_PATH, { is_subscribed: true });
      const before = await seats();
      const { body } = await gus.get(`${LIST_PATH}/update-preview?${new URLSearchParams(settings)}`);
      const named = [addresses(body.joining), addresses(body.leaving)];
      expect(named).toEqual(
        [joining, leaving].map((names) => names.map((name: string) => `${name}@example.org`)),
      );

      await update(gus, settings);
      const after = await seats();
      expect([
        after.filter((each) => !before.includes(each)),
        before.filter((each) => !after.includes(each)),
      ]).toEqual(named);
    },
  );

  test('what is left out stays, the posting rule reaches Mailman, and the edit is audited', async () => {
    const { site, gus, mailman, seats } = await startWithList();
    await update(gus, { posting_permissions: 'announce', description: 'Bulletins' });
    await seats();
    expect(mailman.lists.get(LIST)?.mode).toBe('announce');
    expect((await gus.get('/mailinglists?term=bulletins')).body.rows).toMatchObject([
      { permission_group: 'radar-team', automatic_subscription: true },
    ]);
    const ada = await signedIn(site, SITE_ADMIN);
    expect((await ada.get('/audit?action=list.updated')).text).toContain(
      'posting_permissions from open to announce',
    );
  });

  test('the access page dates a subscription from the edit that gave it', async () => {
    const { site, gus } = await startWithList({ permission_group: 'radar-admin' });
    await update(gus, { permission_group: 'radar-team' });
    const { rows } = (await (await signedIn(site, SITE_ADMIN)).get('/accounts/mia/access')).body;
    expect(rows).toContainEqual(expect.objectContaining({ name: LIST, by: 'gus' }));
  });

  test("another group's name is refused, and so is an edit that another has overtaken", async () => {
    const { site, gus } = await startWithList();
    await addGroup(site, 'sonar', 'gus');
    expect((await update(gus, { permission_group: 'sonar-team' })).body.fields).toHaveProperty(
      'permission_group',
    );
    await update(gus, { posting_permissions: 'announce' });
    const stale = await update(gus, {
      posting_permissions: 'closed',
      expected: { posting_permissions: 'open' },
    });
    expect(stale.status).toBe(409);
  });
});

describe('retiring a list', () => {
  test('it goes from the portal and from Mailman, frees its permission group, and its other moderators are told', async () => {
    const { site, gus, mia, mailman } = await startWithList({ permission_group: 'radar-ops' });
    await addMember(site, 'radar', 'mia', 'admin', 'ops');
    expect(addresses((await gus.get(`${LIST_PATH}/retire-preview`)).body.leaving)).toEqual([
      'mia@example.org',
    ]);
    await retire(gus);
    expect((await site.mailTo('mia@example.org')).at(-1)?.subject).toContain(`${LIST} has been retired`);
    expect([mailman.lists.has(LIST), (await mia.get(LIST_PATH)).status]).toEqual([false, 404]);
    expect((await gus.call('DELETE', '/usergroups/radar/permission-group/radar-ops')).status).toBe(200);
  });

  test('its address is kept from other groups and from accounts', async () => {
    const { site, gus } = await startWithList();
    await addGroup(site, 'sonar', 'gus');
    await retire(gus);
    const asked = listRequest({ user_group: 'sonar', permission_group: 'sonar-team' });
    expect((await gus.post('/requests/mailinglist', asked)).status).toBe(400);
    const file = `${ACCOUNTS_HEADER}\nnews,New,Person,${LIST}`;
    expect((await importFile(await signedIn(site, SITE_ADMIN), 'accounts', file)).text).toContain(
      'is kept for',
    );
  });

  test('a new list at the address inherits nothing, even if Mailman was down in between', async () => {
    const { site, gus, mia, mailman, seats, post, takeDown } = await startWithList();
    const ada = await signedIn(site, SITE_ADMIN);
    await mia.post(LIST_PATH, { is_subscribed: true });
    post('Accepted for good');
    post('Still held', { from: 'otto@elsewhere.test' });
    const [{ id: messageId }] = (await gus.get(`${LIST_PATH}/held`)).body;
    await gus.post(`${LIST_PATH}/held`, [{ messageId, action: 'always-accept' }]);
    expect(await seats('nonmember')).toContain('olga@elsewhere.test accepted');

    const bringBack = takeDown();
    await retire(gus);
    await gus.post(
      '/requests/mailinglist',
      listRequest({ posting_permissions: 'open', automatic_subscription: false }),
    );
    const request = `/requests/mailinglist/${await pendingRequestId(ada, 'mailinglist')}`;
    expect((await ada.get(request)).text).toContain('The group retired a list with this address');
    await ada.post(`${request}/approved`);
    await seats();
    bringBack();
    expect((await gus.get(`${LIST_PATH}/held`)).status).toBe(503);

    expect([await seats(), await seats('nonmember'), await seats('moderator')]).toEqual([
      [],
      [],
      ['gus@example.org'],
    ]);
    expect(mailman.lists.get(LIST)?.held).toEqual([]);
  });

  test('a list in Mailman that Gatehouse did not make is not deleted', async () => {
    const { gus, mailman, seats } = await startWithList();
    mailman.deleteList(LIST);
    await mailman.server.createList(LIST);
    await retire(gus);
    await seats();
    expect(mailman.lists.has(LIST)).toBe(true);
  });
});
