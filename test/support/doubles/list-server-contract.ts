import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import type { PostingMode } from '#model/lists/mailing-lists.ts';
import type { ListServer, RosterEntry, RosterFields } from '#server/adapters/mailman/list-server.ts';
import { readPost } from '#server/adapters/mailman/read-post.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { AWKWARD_POSTS, message } from '#test/support/scenes/posts.ts';
import { waitFor } from '#test/support/wait-for.ts';

interface Subject {
  server: ListServer;
  post: (from: string, list: string, raw: Buffer) => unknown;
  bounce: (entry: RosterEntry) => unknown;
  deleteList: (list: string) => unknown;
}

const seat = (email: string, more: Partial<RosterFields> = {}): RosterFields => ({
  role: 'member',
  email,
  isDigest: false,
  isAccepted: false,
  ...more,
});

const STRANGER = 'stranger@elsewhere.test';

/** What Gatehouse relies on in a list server. */
export function listServerContract(subject: () => Subject) {
  async function newList(mode?: PostingMode) {
    const { server, post } = subject();
    const list = `radar-${randomUUID().slice(0, 8)}.x@example.org`;
    await server.createList(list);
    if (mode) await server.configure(list, { description: 'Zoë’s list', posting_permissions: mode });
    return {
      server,
      list,
      send: (from: string, Subject?: string) => post(from, list, message({ From: from, To: list, Subject })),
      held: (index: number) => waitFor('a post to be held', () => server.heldAt(list, index)),
    };
  }

  test('an address is forgotten in every role on the lists that are named, and on no other', async () => {
    const [{ server, list }, other] = [await newList('open'), await newList('open')];
    const [leaver, stayer] = [seat('leaver@example.org'), seat('stayer@example.org')];
    for (const fields of [leaver, { ...leaver, role: 'moderator' } as const, stayer])
      await server.add(list, fields);
    await server.add(other.list, leaver);
    for (const email of [leaver.email, 'unknown@example.org'])
      await server.forget(email, [list, 'gone@example.org']);
    expect(await server.roster(list)).toMatchObject([stayer]);
    expect(await server.roster(other.list)).toMatchObject([leaver]);
  });

  test('a list is managed once configured, and has another stamp when it is made again', async () => {
    const { server, list } = await newList();
    const made = await server.findList(list);
    expect(made).toMatchObject({ isManaged: false });
    await expect(server.createList(list)).rejects.toThrow(PermanentFailure);
    await server.configure(list, { description: 'News', posting_permissions: 'closed' });
    expect(await server.findList(list)).toEqual({ stamp: made?.stamp, isManaged: true });

    await subject().deleteList(list);
    expect(await server.findList(list)).toBeUndefined();
    await expect(server.countHeld(list)).rejects.toThrow('does not have');
    await server.createList(list);
    expect((await server.findList(list))?.stamp).not.toBe(made?.stamp);
  });

  test('a list that is made again after it was deleted has none of its people or held posts', async () => {
    const { server, list, send, held } = await newList('open');
    await server.add(list, seat('gus@example.org'));
    await send(STRANGER, 'Old news');
    await held(0);
    await server.deleteList(list);
    await server.deleteList(list);
    await server.createList(list);
    expect([await server.roster(list), await server.countHeld(list)]).toEqual([[], 0]);
  });

  test('seats are added, changed and removed, each role apart', async () => {
    const { server, list } = await newList('open');
    expect(await server.roster(list)).toEqual([]);
    const seats = [
      seat('gus@example.org', { isDigest: true }),
      seat('gus@example.org', { role: 'moderator' }),
      seat(STRANGER, { role: 'nonmember', isAccepted: true }),
    ];
    for (const each of seats) await server.add(list, each);
    const roster = await server.roster(list);
    expect(roster.toSorted((a, b) => a.role.localeCompare(b.role))).toMatchObject(seats);

    const member = async () =>
      (await server.roster(list, 'gus@example.org')).filter(({ role }) => role === 'member');
    for (const wanted of [seat('gus@example.org', { isAccepted: true }), seat('gus@example.org')]) {
      await server.update((await member())[0], wanted);
      expect(await member()).toMatchObject([wanted]);
    }
    for (const entry of roster.filter(({ role }) => role !== 'moderator')) {
      await server.remove(entry);
      await server.remove(entry);
    }
    expect(await server.roster(list)).toMatchObject([{ role: 'moderator' }]);
  });

  test('no character of an address is special', async () => {
    const { server, list } = await newList('closed');
    const addresses = ['a*@example.org', 'ab@example.org', "o'neil+x/y&z@example.org"];
    for (const email of addresses) await server.add(list, seat(email));
    for (const email of addresses) expect(await server.roster(list, email)).toMatchObject([{ email }]);
  });

  test('an address that the server will not have is a permanent failure', async () => {
    const { server, list } = await newList('closed');
    await expect(server.add(list, seat(list))).rejects.toThrow(PermanentFailure);
  });

  test("an open list holds an outsider's post, and gives its number to the next once it is decided", async () => {
    const { server, list, send, held } = await newList('open');
    const before = Date.now() - 1000;
    await send(STRANGER, 'First');
    const first = await held(0);
    expect(first).toMatchObject({
      sender: STRANGER,
      subject: 'First',
      reason: 'The message is not from a list member',
    });
    expect(Date.parse(first.heldAt)).toBeGreaterThan(before);
    expect(Date.parse(first.heldAt)).toBeLessThanOrEqual(Date.now());
    expect(await server.findHeld(list, first.number)).toEqual(first);
    expect(await server.countHeld(list)).toBe(1);
    expect(await server.heldAt(list, 1)).toBeUndefined();
    expect(await server.roster(list)).toMatchObject([seat(STRANGER, { role: 'nonmember' })]);

    expect(await server.decideHeld(list, first.number, 'discard')).toBe(true);
    expect(await server.decideHeld(list, first.number, 'discard')).toBe(false);
    expect(await server.findHeld(list, first.number)).toBeUndefined();
    await send(STRANGER, 'Second');
    expect(await held(0)).toMatchObject({ subject: 'Second', number: first.number });
  });

  test('an announce list holds only the posts of members who are not accepted', async () => {
    const { server, list, send, held } = await newList('announce');
    await server.add(list, seat('gus@example.org', { isAccepted: true }));
    await server.add(list, seat('mia@example.org'));
    for (const from of ['gus@example.org', STRANGER, 'mia@example.org']) await send(from, 'News');
    expect(await held(0)).toMatchObject({ sender: 'mia@example.org' });
    expect(await server.countHeld(list)).toBe(1);
  });

  test("a member's post is not held, whatever its subject", async () => {
    const { server, list, send, held } = await newList('open');
    await server.add(list, seat('mia@example.org'));
    for (const title of ['Help', 'Who is coming?', 'unsubscribe', undefined])
      await send('mia@example.org', title);
    // Posts are taken in order, so this one shows that the others have been dealt with.
    await send(STRANGER, 'Last');
    expect(await held(0)).toMatchObject({ sender: STRANGER });
    expect(await server.countHeld(list)).toBe(1);
  });

  test('a member whose mail bounced is told from the others, until they are added anew', async () => {
    const { server, list } = await newList('closed');
    for (const email of ['gus@example.org', 'mia@example.org']) await server.add(list, seat(email));
    const [mia] = await server.roster(list, 'mia@example.org');
    await subject().bounce(mia);
    expect(await server.roster(list)).toMatchObject([
      { isBouncing: false },
      { id: mia.id, isBouncing: true },
    ]);
    expect(await server.roster(list, mia.email)).toMatchObject([{ isBouncing: true }]);
    await server.remove(mia);
    await server.add(list, seat(mia.email));
    expect(await server.roster(list, mia.email)).toMatchObject([{ isBouncing: false }]);
  });

  test('posts in odd charsets, malformed, huge or with no Message-ID are listed, read and decided', async () => {
    const { server, list, held } = await newList('open');
    const posts = Object.entries(AWKWARD_POSTS);
    for (const [Subject, { headers, body }] of posts)
      await subject().post(STRANGER, list, message({ From: STRANGER, To: list, Subject, ...headers }, body));
    await held(posts.length - 1);
    for (const [title] of posts) {
      const post = await held(0);
      expect(await readPost(post)).toMatchObject({
        subject: title,
        msg: expect.stringContaining('Readable'),
      });
      expect(await server.decideHeld(list, post.number, 'accept')).toBe(true);
    }
    expect(await server.countHeld(list)).toBe(0);
  });

  test('a check says what answered', async () => {
    expect(await subject().server.check()).toContain('GNU Mailman 3');
  });
}
