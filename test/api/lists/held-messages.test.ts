import { expect, test, vi } from 'vitest';
import type { ListDetails } from '#model/lists/mailing-lists.ts';
import { insertAcceptance } from '#server/store/lists/accepted-senders.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { turnRefused } from '#test/support/databases/turns.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { changeMembership } from '#test/support/scenes/groups.ts';
import { LIST, LIST_PATH, OUTSIDER, startWithList } from '#test/support/scenes/lists.ts';
import { AWKWARD_POSTS, MULTIPART, withAttachments } from '#test/support/scenes/posts.ts';
import { fileEmailChange } from '#test/support/scenes/self-service.ts';

writeThroughThread();

const HELD = `${LIST_PATH}/held`;
const SENDERS = `${LIST_PATH}/accepted-senders`;

async function start(details?: Partial<ListDetails>) {
  const started = await startWithList(details);
  const { gus } = started;
  const held = async (query = '') => (await gus.get(HELD + query)).body;
  /** Gives the first messages these actions, as a screen that has just been loaded would. */
  async function decide(...actions: string[]) {
    const shown = await held();
    const items = actions.map((action, index) => ({
      messageId: shown[index].request_id,
      action,
      sender: 'forged@x.test',
    }));
    return (await gus.post(HELD, items)).body.results;
  }
  return { ...started, held, decide };
}

test('a held message is decoded, with its reason, attachments and size in KB', async () => {
  const { post, held } = await start();
  post('=?UTF-8?Q?Gr=C3=BC=C3=9Fe?=', {
    headers: MULTIPART,
    body: withAttachments('1 < 2 & <b>so</b>\r\n\r\n', { 'plan.pdf': 3000, 'x\u202Efdp.exe': 1 }),
  });
  expect(await held()).toMatchObject([
    {
      sender: OUTSIDER,
      subject: 'Grüße',
      reason: 'The message is not from a list member',
      original_size: 5,
      msg: '<pre>1 &lt; 2 &amp; &lt;b&gt;so&lt;/b&gt;</pre>',
      attachments: ['plan.pdf', 'x fdp.exe'],
      is_shortened: false,
    },
  ]);
});

test('inline files are named, and those that are text are shown too', async () => {
  const { post, held } = await start();
  const parts = [
    'Content-Type: text/plain\r\n\r\nSee below.',
    'Content-Type: image/png\r\nContent-Disposition: inline; filename="chart.png"\r\n\r\nPNG',
    'Content-Type: text/plain\r\nContent-Disposition: inline; filename="notes.txt"\r\n\r\nThe notes.',
    'Content-Type: text/x-patch; name="fix.diff"\r\n\r\nThe patch.',
  ];
  post('Files', {
    headers: MULTIPART,
    body: `${parts.map((part) => `--edge\r\n${part}\r\n`).join('')}--edge--`,
  });
  expect(await held()).toMatchObject([
    {
      attachments: ['chart.png', 'notes.txt', 'fix.diff'],
      msg: expect.stringMatching(/See below.*The notes.*The patch/s),
    },
  ]);
});

test('a known charset is decoded, and a huge message is shortened but keeps every attachment name', async () => {
  const { post, held } = await start();
  const korean = {
    'Content-Type': 'text/plain; charset=ks_c_5601-1987',
    'Content-Transfer-Encoding': 'base64',
  };
  post('Korean', { headers: korean, body: 'x9Gx2w==' });
  post('Huge', AWKWARD_POSTS.huge);
  post('Long', { body: 'word '.repeat(400_000) });
  const [first, huge, long] = await held();
  expect(first.msg).toBe('<pre>한글</pre>');
  expect(huge).toMatchObject({
    attachments: ['big.bin', 'after.txt'],
    is_shortened: true,
    original_size: 2006,
  });
  expect(long.is_shortened).toBe(true);
  expect(long.msg.length).toBeLessThan(101_000);
});

test('a message nested too deeply to parse is shown as its source', async () => {
  const { post, held } = await start();
  const levels = Array.from(
    { length: 400 },
    (_, n) => `--b${n}\r\nContent-Type: multipart/mixed; boundary=b${n + 1}\r\n\r\n`,
  );
  post('Deep', { headers: { 'Content-Type': 'multipart/mixed; boundary=b0' }, body: levels.join('') });
  expect(await held()).toMatchObject([{ subject: 'Deep', msg: expect.stringContaining('boundary=b399') }]);
});

test('posts in unknown charsets, malformed or with no Message-ID are all listed, and can be decided', async () => {
  const { post, held, decide } = await start();
  const subjects = Object.keys(AWKWARD_POSTS);
  for (const subject of subjects) post(subject, AWKWARD_POSTS[subject]);
  expect(await held()).toMatchObject(
    subjects.map((subject) => ({ subject, msg: expect.stringContaining('Readable') })),
  );
  expect(await decide(...subjects.map(() => 'accept'))).toMatchObject(
    subjects.map(() => ({ outcome: 'done' })),
  );
  expect(await held()).toEqual([]);
});

test('each decision has a result and a record, and a deferred message stays', async () => {
  const { site, gus, post, held, decide, mailman } = await start();
  for (const subject of ['One', 'Two', 'Three']) post(subject);
  expect((await gus.get(`${HELD}/count`)).body).toEqual({ count: 3 });
  expect(await held('?start_index=1&max_results=1')).toMatchObject([{ subject: 'Two' }]);
  expect(await decide('accept', 'defer', 'discard')).toMatchObject([
    { action: 'accept', outcome: 'done' },
    { action: 'discard', outcome: 'done' },
  ]);
  expect(mailman.decided).toEqual([
    { subject: 'One', action: 'accept' },
    { subject: 'Three', action: 'discard' },
  ]);
  expect(await held()).toMatchObject([{ subject: 'Two' }]);
  const records = site.db
    .selectFrom('audit_log')
    .select(['actor', 'action'])
    .where('action', 'like', 'moderation.%');
  expect(await records.orderBy('sequence').execute()).toEqual([
    { actor: 'gus', action: 'moderation.accepted' },
    { actor: 'gus', action: 'moderation.discarded' },
  ]);
});

test("a stale screen does not act on the same sender's next message, which has the same number", async () => {
  const { gus, post, held, decide } = await start();
  post('Harmless');
  const [stale] = await held();
  await decide('discard');
  post('Not harmless');
  const items = [stale.request_id, '1'].map((messageId) => ({
    messageId,
    action: 'always-accept',
    sender: OUTSIDER,
  }));
  expect((await gus.post(HELD, items)).body.results).toMatchObject([
    { outcome: 'gone' },
    { outcome: 'gone' },
  ]);
  expect(await held()).toMatchObject([{ subject: 'Not harmless' }]);
  expect((await gus.get(SENDERS)).body.rows).toEqual([]);
});

test('of two moderators at once, the second does not act on a message that took the number', async () => {
  const { site, gus, post, held, mailman } = await start();
  post('First');
  const items = [{ messageId: (await held())[0].request_id, action: 'accept' }];
  const secondIsWaiting = turnRefused(site);
  let second: Promise<unknown> | undefined;
  mailman.staging.beforeCall = async (name) => {
    // The second sets out when the first has checked the message and is about to act on its number.
    if (name === 'decideHeld' && !second) {
      second = gus.post(HELD, items);
      await Promise.race([second, secondIsWaiting]);
    }
    if (mailman.decided.length === 1) post('Spam');
  };
  await gus.post(HELD, items);
  expect(await second).toMatchObject({ body: { results: [{ outcome: 'gone' }] } });
  expect(mailman.decided).toEqual([{ subject: 'First', action: 'accept' }]);
});

test('"always accept" trusts the stored sender, until a moderator undoes it', async () => {
  const { gus, post, held, decide, seats } = await start();
  post('First');
  await decide('always-accept');
  expect(await seats('nonmember')).toEqual([`${OUTSIDER} accepted`]);
  expect((await gus.get(SENDERS)).body.rows).toMatchObject([{ id: OUTSIDER, accepted_by: 'gus' }]);
  post('Second');
  expect(await held()).toEqual([]);

  const undo = () => gus.call('DELETE', `${SENDERS}?email=${OUTSIDER.toUpperCase()}`);
  expect([(await undo()).status, (await undo()).status]).toEqual([200, 404]);
  await seats();
  post('Third');
  expect(await held()).toMatchObject([{ subject: 'Third' }]);
});

test('an accepted announcer stays so at a new address, and cannot post after leaving', async () => {
  const { site, mia, post, decide, seats } = await start({ posting_permissions: 'announce' });
  const ada = await signedIn(site, SITE_ADMIN);
  post('News', { from: 'mia@example.org' });
  await decide('always-accept');
  await ada.post(
    `/requests/profilechange/${await fileEmailChange(site, mia, 'mia', 'mia@new.example')}/approved`,
  );
  expect(await seats()).toEqual(['gus@example.org', 'mia@new.example accepted']);
  await changeMembership(mia, { leave: ['radar-team'] });
  expect([await seats(), await seats('nonmember')]).toEqual([['gus@example.org'], []]);
});

test('on a closed list, an accepted sender cannot post after leaving', async () => {
  const { site, mia, seats } = await start({ posting_permissions: 'closed' });
  const created_at = site.clock.now().toISOString();
  await insertAcceptance(site.db, {
    list_id: LIST,
    email: 'mia@example.org',
    accepted_by: 'gus',
    created_at,
  });
  await changeMembership(mia, { leave: ['radar-team'] });
  expect([await seats(), await seats('nonmember')]).toEqual([['gus@example.org'], []]);
});

test("a close ends the trust in the account's address, which someone else may get", async () => {
  const { site, gus, post, decide, seats } = await start();
  await addAccount(site, { username: 'olga', email: OUTSIDER });
  post('First');
  await decide('always-accept');
  expect(await seats('nonmember')).toEqual([`${OUTSIDER} accepted`]);
  await (await signedIn(site, SITE_ADMIN)).post('/requests/close', { username: 'olga', reason: 'Left' });
  expect((await gus.get(SENDERS)).body.rows).toEqual([]);
  expect(await seats('nonmember')).toEqual([]);
});

test('with Mailman down the queue is an error, never empty, and each decision is reported as failed', async () => {
  const { gus, post, held, takeDown } = await start();
  post('One');
  const [{ request_id: messageId }] = await held();
  takeDown();
  for (const path of [HELD, `${HELD}/count`])
    expect((await gus.get(path)).body).toMatchObject({
      code: 503,
      error: "We could not retrieve this mailing list's held messages.",
    });
  expect((await gus.post(HELD, [{ messageId, action: 'always-accept' }])).body.results).toMatchObject([
    { outcome: 'failed' },
  ]);
  expect((await gus.get(SENDERS)).body.rows).toEqual([]);
});

test('a body that is no array of known actions, or too long a one, decides nothing', async () => {
  const { gus, post, held, mailman } = await start();
  post('One');
  const item = { messageId: (await held())[0].request_id, action: 'accept' };
  const refusals = [];
  for (const body of [item, [item, { ...item, action: 'reject' }], Array.from({ length: 101 }, () => item)])
    refusals.push((await gus.post(HELD, body)).body.error);
  expect(refusals).toEqual([
    'The body must be an array of decisions',
    'Must be defer, discard, accept or always-accept',
    'At most 100 messages can be decided at once',
  ]);
  expect(mailman.decided).toEqual([]);
});

test("a decision is recorded even if the moderator's sign-in ends meanwhile, and no further one is made", async () => {
  const { site, mailman, post, decide } = await start();
  for (const subject of ['One', 'Two']) post(subject);
  const { decideHeld } = mailman.server;
  vi.spyOn(mailman.server, 'decideHeld').mockImplementation(async (...order) => {
    await site.db.deleteFrom('sign_ins').execute();
    return decideHeld(...order);
  });
  await decide('discard', 'discard');
  const records = site.db
    .selectFrom('audit_log')
    .select('actor')
    .where('action', '=', 'moderation.discarded');
  expect(await records.execute()).toEqual([{ actor: 'gus' }]);
  expect(await mailman.server.countHeld(LIST)).toBe(1);
});

test('a moderator who loses the role while a post is being accepted accepts no sender, and no further post', async () => {
  const { site, mailman, post, decide } = await start();
  for (const subject of ['One', 'Two']) post(subject);
  const { decideHeld } = mailman.server;
  vi.spyOn(mailman.server, 'decideHeld').mockImplementation(async (...order) => {
    await site.db.updateTable('memberships').set({ role: 'user' }).execute();
    return decideHeld(...order);
  });
  await decide('always-accept', 'accept');
  expect(await site.db.selectFrom('list_accepted_senders').selectAll().execute()).toEqual([]);
  expect(await mailman.server.countHeld(LIST)).toBe(1);
});
