import { afterAll, beforeAll, expect, test } from 'vitest';
import { mailman } from '#server/adapters/mailman/mailman.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { listServerContract } from '#test/support/doubles/list-server-contract.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { type Mailman, startMailman } from '#test/support/programs/mailman.ts';
import { closeAndErase, columnsWith } from '#test/support/scenes/erasure.ts';
import { addMember, pendingRequestId, startWithGroup, takeGroupStep } from '#test/support/scenes/groups.ts';
import { addList, LIST, LIST_PATH, listRequest } from '#test/support/scenes/lists.ts';
import { message } from '#test/support/scenes/posts.ts';
import { fileEmailChange } from '#test/support/scenes/self-service.ts';
import { waitFor } from '#test/support/wait-for.ts';

let real: Mailman;

beforeAll(async () => {
  real = await startMailman();
}, 300_000);
afterAll(() => real.stop());

function adapter(password = real.settings.MAILMAN_PASSWORD) {
  return mailman({
    url: real.settings.MAILMAN_URL,
    user: real.settings.MAILMAN_USER,
    password,
    timeoutMs: 20_000,
  });
}

listServerContract(() => ({ ...real, server: adapter() }));

test('a wrong password names the settings, and is retried', async () => {
  const failure = await adapter('wrong')
    .check()
    .catch((error: unknown) => error);
  expect(String(failure)).toContain('GATEHOUSE_MAILMAN_PASSWORD');
  expect(failure).not.toBeInstanceOf(PermanentFailure);
});

test("a list's owners are left to the operator", async () => {
  await adapter().createList('radar-owned@example.org');
  await real.rest('POST', '/members', {
    list_id: 'radar-owned.example.org',
    subscriber: 'op@example.org',
    role: 'owner',
  });
  expect(await adapter().roster('radar-owned@example.org')).toEqual([]);
});

test('a pending request to join or leave stops no change, and those of others are left', async () => {
  const list = 'radar-joined@example.org';
  const server = adapter();
  await server.createList(list);
  await server.configure(list, { description: 'News', posting_permissions: 'closed' });
  // Without the flags that skip confirmation, these start what a mail to `-join` or `-leave` does.
  for (const subscriber of ['Mia@example.org', 'gus@example.org'])
    await real.rest('POST', '/members', { list_id: 'radar-joined.example.org', subscriber });
  await server.add(list, { role: 'member', email: 'mia@example.org', isDigest: true, isAccepted: false });
  const roster = await server.roster(list);
  expect(roster).toMatchObject([{ email: 'mia@example.org', isDigest: true }]);
  expect((await real.rest('GET', `/lists/${list}/requests`)).entries).toMatchObject([
    { email: 'gus@example.org' },
  ]);

  await real.rest('DELETE', `/members/${roster[0].id}`, { pre_confirmed: false });
  expect(await server.roster(list)).toHaveLength(1);
  await server.remove(roster[0]);
  expect(await server.roster(list)).toEqual([]);
});

test('an erased account leaves no user, address, request to join or held post, under any address that it had', async () => {
  const { site, gus, mia } = await startWithGroup({}, { settings: real.settings });
  const ada = await signedIn(site, SITE_ADMIN);
  const list = 'radar-erased@example.org';
  const move = async (email: string) => {
    await ada.post(`/requests/profilechange/${await fileEmailChange(site, mia, 'mia', email)}/approved`);
    await site.worker.catchUp();
  };
  await addMember(site, 'radar', 'mia', 'team');
  await move('zqxvk.first@example.org');
  await addList(site, list, { posting_permissions: 'announce' });
  await site.worker.catchUp();
  await move('zqxvk.second@example.org');
  const From = 'Zqxvk Name <zqxvk.second@example.org>';
  await real.post('zqxvk.second@example.org', list, message({ From, To: list, Subject: 'Hello' }));
  await waitFor('the post to be held', () => adapter().heldAt(list, 0));
  await real.rest('POST', '/members', {
    list_id: 'radar-erased.example.org',
    subscriber: 'zqxvk.first@example.org',
    display_name: 'Zqxvk Name',
  });
  const paths = ['/users', '/addresses', '/members', `/lists/${list}/held`, `/lists/${list}/requests`];
  const knows = async () =>
    Promise.all(paths.map(async (path) => JSON.stringify(await real.rest('GET', path))));
  const users = await Promise.all(
    ['first', 'second'].map((name) => real.rest('GET', `/users/zqxvk.${name}@example.org`)),
  );
  const hers = new RegExp(['zqxvk', ...users.map(({ user_id }) => user_id)].join('|'), 'i');
  for (const answer of await knows()) expect(answer).toMatch(hers);

  await closeAndErase(ada, 'mia');
  await site.worker.catchUp();
  for (const answer of await knows()) expect(answer).not.toMatch(hers);
  expect(await adapter().roster(list, gus.account.email)).not.toEqual([]);
  expect(await columnsWith(site.db, /zqxvk/i)).toEqual([]);
});

test('a list follows an edit, stops with its group, and is made afresh after it is retired', async () => {
  const { site, gus } = await startWithGroup({}, { settings: real.settings });
  const ada = await signedIn(site, SITE_ADMIN);
  await addMember(site, 'radar', 'mia', 'team');
  await addList(site, LIST);
  /** What becomes of an outsider's post, and who is on the list. */
  const inMailman = async () => {
    await site.worker.catchUp();
    if (!(await adapter().findList(LIST))) return 'gone';
    const { default_nonmember_action } = await real.rest('GET', `/lists/${LIST}/config`);
    const roster = (await adapter().roster(LIST)).map(({ role, email }) => `${role} ${email.split('@')[0]}`);
    return [default_nonmember_action, ...roster.toSorted()].join(', ');
  };
  expect(await inMailman()).toBe('hold, member gus, member mia, moderator gus');
  await takeGroupStep(gus, 'archive');
  expect(await inMailman()).toBe('reject');
  await takeGroupStep(ada, 'restore');
  expect(await inMailman()).toBe('hold, member gus, member mia, moderator gus');
  await gus.call('PUT', LIST_PATH, { permission_group: 'radar-admin', posting_permissions: 'closed' });
  expect(await inMailman()).toBe('reject, member gus, moderator gus');
  await gus.post(`${LIST_PATH}/retire`, {});
  expect(await inMailman()).toBe('gone');
  await gus.post('/requests/mailinglist', listRequest({ automatic_subscription: false }));
  await ada.post(`/requests/mailinglist/${await pendingRequestId(ada, 'mailinglist')}/approved`);
  expect(await inMailman()).toBe('reject, moderator gus');
}, 120_000);
