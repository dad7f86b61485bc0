import { expect, type Locator, type Page } from '@playwright/test';
import {
  confirm,
  createAdmin,
  expectPresentable,
  fillIn,
  follow,
  press,
  signIn,
  test,
} from '#test/support/browser/browser.ts';
import type { Caller } from '#test/support/caller.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { application } from '#test/support/personas.ts';
import { type Mailman, startMailman } from '#test/support/programs/mailman.ts';
import { message, MULTIPART, withAttachments } from '#test/support/scenes/posts.ts';
import { waitFor } from '#test/support/wait-for.ts';

const [CLOSED, OPEN, ANNOUNCE] = ['team', 'help', 'news'].map((name) => `radar-${name}@example.org`);
const [GUS, MIA, LEO] = ['gus', 'mia', 'leo'].map((name) => `${name}@example.org`);
const OLGA = 'olga@elsewhere.test';
const NEW_MIA = 'mia.reyes@example.org';

/** Whatever it loads is at `origin`, where the test would see the request. */
const hostilePage = (origin: string) => `<html><head><base href="${origin}/lure/">
<meta http-equiv="refresh" content="0;url=${origin}/lure/refresh"><link rel="stylesheet" href="${origin}/lure/a.css">
<style>@import "${origin}/lure/b.css"; body { display: none }</style><script>parent.document.title = 'taken'</script></head>
<body onload="parent.document.title = 'taken'" background="${origin}/lure/c.png">
<p STYLE = "position: fixed; background: url(${origin}/lure/d.png)">You have <b>won</b> style=points.</p>
<img src="${origin}/lure/e.png" alt="Prize" onerror="parent.document.title = 'taken'"><a href="https://prize.invalid/claim">Claim it</a>
<iframe src="${origin}/lure/f"></iframe><object data="${origin}/lure/g"></object><video src="${origin}/lure/h" autoplay></video>
<svg><image href="${origin}/lure/i.png"/></svg><form action="${origin}/lure/j"><input name="token"></form>
${'<p>More and more small print.</p>'.repeat(8)}</body></html>`;

const card = (page: Page, subject: string) => page.getByRole('article', { name: subject });
const choose = (within: Locator, label: string) => within.getByText(label, { exact: true }).click();

let mailman: Mailman | undefined;
test.afterEach(() => mailman?.stop());

test('lists follow the group, on a real Mailman', async ({ startPortal, newPerson, smtp }) => {
  test.setTimeout(600_000);
  const { settings, rest, post: deliver, stop } = (mailman = await startMailman(smtp.url));
  const portal = await startPortal({ settings: { ...settings, BOT_CHALLENGE: 'off' } });

  const callers: Record<string, Caller> = { ada: portal.visitor() };
  const tokens: Record<string, string> = { ada: await createAdmin(portal) };
  await callers.ada.signIn('ada', tokens.ada);
  const approve = async (kind: string) => {
    const [{ id }] = (await callers.ada.get(`/requests/${kind}`)).body.rows;
    expect((await callers.ada.post(`/requests/${kind}/${id}/approved`)).body).toEqual({ code: 200 });
  };
  for (const [username, first_name, last_name] of [
    ['gus', 'Gus', 'Lindqvist'],
    ['mia', 'Mia', 'Reyes'],
    ['leo', 'Leo', 'Tanaka'],
  ]) {
    const email = `${username}@example.org`;
    await portal
      .visitor()
      .postSolved('/requests/new', application({ username, first_name, last_name, email }));
    await approve('new');
    const bearer = codeIn(await smtp.waitForMail(email, 'approved'));
    tokens[username] = (await portal.visitor().post('/accounts/credentials/reset', {}, { bearer })).body.ok;
    callers[username] = portal.visitor();
    await callers[username].signIn(username, tokens[username]);
  }
  const radar = { user_group: 'radar', description: 'The radar simulator.', reason: 'For the project.' };
  await callers.gus.post('/requests/usergroup', { ...radar, name: 'Radar' });
  await approve('usergroup');
  for (const username of ['mia', 'leo'])
    await callers.gus.post('/requests/membership/new', { ...radar, username, join: ['radar-team'] });

  const arrive = async (username: string, address: string) => {
    const page = await newPerson(portal);
    await page.goto(address);
    await signIn(page, username, tokens[username]);
    return page;
  };
  const post = (From: string, To: string, Subject: string, headers = {}, body?: string) =>
    deliver(From, To, message({ From, To, Subject, ...headers }, body));
  const roster = async (list: string): Promise<Record<string, string>[]> =>
    (await rest('GET', `/lists/${list}/roster/member`).catch(() => ({}))).entries ?? [];
  const expectMembers = (list: string, members: string[]) =>
    expect
      .poll(
        async () =>
          (await roster(list))
            .map((each) => each.email + (each.delivery_mode === 'regular' ? '' : ' digest'))
            .toSorted(),
        { timeout: 60_000 },
      )
      .toEqual(members);
  const waitUntilHeld = (list: string, count: number) =>
    waitFor(`${count} held`, async () => (await rest('GET', `/lists/${list}/held/count`)).count === count);
  /** Mailman's notices quote a post's subject, but only the post itself has the list's prefix. */
  const recipientsOf = (subject: string) =>
    smtp.received
      .filter((mail) => mail.subject.endsWith(`] ${subject}`))
      .flatMap((mail) => mail.recipients)
      .toSorted();
  const expectDelivered = (subject: string, to: string[]) =>
    expect.poll(() => recipientsOf(subject), { timeout: 60_000 }).toEqual(to);

  const gus = await arrive('gus', '/group-administration/radar');
  await test.step('a group admin requests a list, and staff approve it', async () => {
    await follow(gus, 'request a mailing list');
    await fillIn(gus, {
      'List Name': 'Help',
      Description: 'Questions from anyone.',
      Reason: 'Our users write in.',
    });
    await gus.getByText(/^Open: /).click();
    await press(gus, 'Submit Request');
    await expect(gus.getByText('Mailing list request submitted.')).toBeVisible();

    const ada = await arrive('ada', '/list-mailing-list-requests');
    await follow(ada, '[details]');
    await expect(ada.getByText('Questions from anyone.')).toBeVisible();
    await press(ada, 'Approve');
    await confirm(ada, 'Approve');
    await expect(ada.getByText(`New mailing list ${OPEN} created.`)).toBeVisible();
    await ada.close();

    for (const [list_id, posting_permissions] of [
      [CLOSED, 'closed'],
      [ANNOUNCE, 'announce'],
    ]) {
      await callers.gus.post('/requests/mailinglist', { ...radar, list_id, posting_permissions });
      await approve('mailinglist');
    }
    for (const list of [OPEN, CLOSED, ANNOUNCE]) await expectMembers(list, [GUS, LEO, MIA]);
  });

  await test.step('a member and an outsider post in each mode', async () => {
    await post(MIA, CLOSED, 'Member to closed', MULTIPART, withAttachments('Large.', { 'data.bin': 60_000 }));
    await post(OLGA, CLOSED, 'Outsider to closed', { 'Reply-To': MIA });
    await post(MIA, OPEN, 'Member to open');
    await post(
      OLGA,
      OPEN,
      'Outsider to open',
      MULTIPART,
      withAttachments('Is the range free on Monday?', { 'plan.pdf': 9000 }),
    );
    await post(
      'spam@elsewhere.test',
      OPEN,
      'You have won',
      { 'Content-Type': 'text/html' },
      hostilePage(portal.url),
    );
    await post(MIA, ANNOUNCE, 'Member to announce');
    await post(OLGA, ANNOUNCE, 'Outsider to announce');
    await expectDelivered('Member to closed', [GUS, LEO, MIA]);
    await expectDelivered('Member to open', [GUS, LEO, MIA]);
    await smtp.waitForMail(OLGA, 'Outsider to closed');
    await smtp.waitForMail(OLGA, 'Outsider to announce');
    // A mail server would hand this notice back to Mailman, which passes it to the moderators.
    const moderators = OPEN.replace('@', '-owner@');
    const notice = await smtp.waitForMail(moderators, `post from ${OLGA} requires approval`);
    await post(OLGA, moderators, notice.subject);
    expect((await smtp.waitForMail(GUS, 'requires approval')).recipients).toEqual([GUS]);
    await waitUntilHeld(OPEN, 2);
    await waitUntilHeld(ANNOUNCE, 1);
    expect(['Outsider to open', 'Member to announce'].flatMap(recipientsOf)).toEqual([]);
  });

  await test.step('the moderator reads the held posts, which can do no harm', async () => {
    const lures: string[] = [];
    gus.on('request', (request) => request.url().includes('/lure/') && lures.push(request.url()));
    await gus.reload();
    await expect(gus.getByRole('link', { name: 'View held messages 2 waiting' })).toBeVisible();
    await gus.goto('/mailing-lists');
    await expect(gus.getByRole('link', { name: 'View held messages 1 waiting' })).toBeVisible();
    const logged: string[] = [];
    gus.on('console', (line) => logged.push(line.text()));
    await follow(gus, 'View held messages 2 waiting');
    await expect(gus.getByRole('button', { name: 'Expand' })).toBeVisible();
    expect(logged).toEqual([]);

    const spam = card(gus, 'You have won');
    const body = spam.locator('iframe').contentFrame().locator('body');
    await expect(body).toContainText(
      'You have won style=points. [image: Prize]Claim it <https://prize.invalid/claim>',
    );
    const tags = await spam
      .locator('iframe')
      .evaluate((frame: HTMLIFrameElement) =>
        [...(frame.contentDocument?.body.querySelectorAll('*') ?? [])].map(
          (each) => each.localName + each.getAttributeNames().join(),
        ),
      );
    expect([...new Set(tags)]).toEqual(['p', 'b']);
    await expect(spam.locator('iframe')).toHaveAttribute('sandbox', 'allow-same-origin');
    await expect(card(gus, 'Outsider to open')).toContainText('plan.pdf');
    await expect(card(gus, 'Outsider to open').getByRole('button')).toHaveCount(0);

    const shownHeight = async () => (await spam.locator('iframe').locator('..').boundingBox())?.height;
    await expect.poll(shownHeight).toBe(135);
    await expectPresentable(gus, 'held-queue');
    await press(gus, 'Expand');
    await expect.poll(shownHeight).toBeGreaterThan(300);
    await expect(gus).toHaveTitle(/Message Queue/);
    expect(lures).toEqual([]);
  });

  await test.step('the moderator decides them, and undoes "always accept"', async () => {
    await choose(card(gus, 'Outsider to open'), 'Always accept from this address');
    await gus.getByText('Discard messages marked Defer').click();
    await press(gus, 'Submit All');
    await expect(gus.getByText('Discarded: You have won')).toBeVisible();
    await expect(gus.getByText('There are currently no messages in this queue.')).toBeVisible();
    await expectPresentable(gus, 'held-results');
    await expectDelivered('Outsider to open', [GUS, LEO, MIA]);

    const olgaIs = async () =>
      (await rest('GET', `/lists/${OPEN}/nonmember/${OLGA}`).catch(() => ({}))).moderation_action;
    await expect.poll(olgaIs).toBe('accept');
    await post(OLGA, OPEN, 'Trusted');
    await expectDelivered('Trusted', [GUS, LEO, MIA]);
    await press(gus, `Undo for ${OLGA}`);
    await expect.poll(olgaIs).toBeUndefined();
    await post(OLGA, OPEN, 'No longer trusted');
    await waitUntilHeld(OPEN, 1);

    await gus.goto(`/mailing-lists/${ANNOUNCE}/queue`);
    await choose(card(gus, 'Member to announce'), 'Accept');
    await press(gus, 'Submit All');
    await expectDelivered('Member to announce', [GUS, LEO, MIA]);
  });

  await test.step('a member who leaves the group neither gets nor sends its mail', async () => {
    await callers.leo.post('/requests/membership/update', { ...radar, leave: ['radar-team'] });
    await expectMembers(CLOSED, [GUS, MIA]);
    await post(LEO, CLOSED, 'From one who left');
    await post(MIA, CLOSED, 'After leaving');
    await expectDelivered('After leaving', [GUS, MIA]);
    await smtp.waitForMail(LEO, 'From one who left');
  });

  await test.step('an email change carries a digest, and an unsubscription by mail, to the new address', async () => {
    await callers.mia.post(`/mailinglists/${OPEN}`, { is_subscribed: true, is_regular_subscription: false });
    await expectMembers(OPEN, [GUS, `${MIA} digest`]);
    await post(MIA, ANNOUNCE.replace('@', '-leave@'), 'Goodbye');
    const { from, subject } = await waitFor("Mailman's question", () =>
      smtp.received.find((mail) => mail.from?.address?.includes('-confirm+')),
    );
    await post(MIA, from?.address ?? '', `Re: ${subject}`);
    await expectMembers(ANNOUNCE, [GUS]);

    await callers.mia.post('/requests/profilechange', {
      username: 'mia',
      email: NEW_MIA,
      reason: 'A new name.',
    });
    await approve('profilechange');
    await expectMembers(CLOSED, [GUS, NEW_MIA]);
    await expectMembers(OPEN, [GUS, `${NEW_MIA} digest`]);
    await expect
      .poll(async () => (await callers.mia.get(`/mailinglists/${ANNOUNCE}`)).body.is_subscribed)
      .toBe(false);
    await expectMembers(ANNOUNCE, [GUS]);

    // Any post now fills a digest.
    await rest('PATCH', `/lists/${OPEN}/config`, { digest_size_threshold: 0.001 });
    await post(NEW_MIA, CLOSED, 'After the change');
    await post(GUS, OPEN, 'For the digest');
    await expectDelivered('After the change', [GUS, NEW_MIA]);
    await expectDelivered('For the digest', [GUS]);
    const digest = await smtp.waitForMail(NEW_MIA, 'Digest');
    expect(digest).toMatchObject({ recipients: [NEW_MIA], text: expect.stringContaining('For the digest') });
    expect(smtp.received.filter((mail) => mail.subject.includes('Digest,'))).toEqual([digest]);
  });

  await test.step('a moderator unsubscribes a member', async () => {
    await gus.goto(`/mailing-lists/${CLOSED}`);
    await gus.getByRole('row', { name: NEW_MIA }).locator('label').click();
    await expectMembers(CLOSED, [GUS]);
  });

  await test.step('nothing that was rejected, discarded or is still held has been sent on', () => {
    const stopped = [
      'Outsider to closed',
      'Outsider to announce',
      'You have won',
      'No longer trusted',
      'From one who left',
    ];
    expect(stopped.flatMap(recipientsOf)).toEqual([]);
  });

  await test.step('with Mailman down, subscribing works and the queue is an error', async () => {
    expect((await portal.run(['doctor'])).stdout).toMatch(/^ok +Mailman: GNU Mailman 3/m);
    await stop();
    expect((await portal.run(['doctor'])).stdout).toMatch(/^FIX +Mailman: .*GATEHOUSE_MAILMAN_URL/m);
    expect((await callers.mia.post(`/mailinglists/${CLOSED}`, { is_subscribed: true })).status).toBe(200);
    expect((await callers.gus.get(`/mailinglists/${OPEN}/held`)).status).toBe(503);
  });

  await test.step('with no Mailman configured, the queue says so', async () => {
    await gus.close();
    await portal.stop();
    const page = await newPerson(await startPortal({ settings: { BOT_CHALLENGE: 'off' } }));
    await page.goto(`/mailing-lists/${OPEN}/queue`);
    await signIn(page, 'gus', tokens.gus);
    await expect(page.getByText('No list server is connected.')).toBeVisible();
    await expectPresentable(page, 'held-no-server');
  });
});
