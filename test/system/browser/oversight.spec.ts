import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { dayAfter } from '#model/days.ts';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import {
  confirm,
  expectPresentable,
  fillIn,
  follow,
  press,
  signIn,
  test,
} from '#test/support/browser/browser.ts';
import { freePort } from '#test/support/loopback.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { application } from '#test/support/personas.ts';
import { adminAndMember, approveNewest } from '#test/support/portal-people.ts';

const settings = { BOT_CHALLENGE_WORK: '20' };
const inDays = (days: number) => dayAfter(new Date(), days);

async function arrive(page: Page, address: string, username: string, token: string) {
  await page.goto(address);
  await signIn(page, username, token);
  await expect(page.getByRole('navigation')).toBeVisible();
  return page;
}

test('a membership is given with an end, extended, explained, ended and found in the audit log', async ({
  startPortal,
  newPerson,
  smtp,
}) => {
  let portal = await startPortal({ settings });
  const callers = await adminAndMember(portal, smtp);
  const group = {
    user_group: 'radar',
    name: 'Radar',
    description: 'The simulator.',
    reason: 'A project.',
    services: ['jira'],
  };
  await callers.ada.post('/requests/usergroup', group);
  await approveNewest(callers.ada, 'usergroup');

  const ada = await arrive(
    await newPerson(portal),
    '/edit-usergroup-details/radar',
    'ada',
    callers.ada.token,
  );
  await test.step('an admin limits the group, and pastes a list', async () => {
    await fillIn(ada, { 'Longest Membership (days)': '30' });
    await press(ada, 'Save Changes');
    await confirm(ada, 'Save Changes');
    await follow(ada, 'Add Several');
    await fillIn(ada, {
      'Usernames or email addresses': 'Zoë <zoe@example.org>\nnobody',
      'End Date': inDays(3),
    });
    await press(ada, 'Add People');
    await expect(ada.getByText('1 of 2 added.')).toBeVisible();
  });

  await test.step('the reminder leads to an extension, which is then explained', async () => {
    // An open page would call the server while it is down.
    await ada.close();
    await portal.stop();
    portal = await startPortal({ settings, hoursAhead: 1 });
    const reminder = await smtp.waitForMail('zoe@example.org', `ends on ${inDays(3)}`);
    const zoe = await arrive(await newPerson(portal), linkIn(reminder).href, 'zoe', callers.zoe.token);
    await zoe.getByLabel('Role').selectOption('Admin');
    await fillIn(zoe, { 'End Date': inDays(10) });
    await expectPresentable(zoe, 'membership-extension');
    await press(zoe, 'Submit Membership Request');
    await expect(zoe).toHaveURL(/groups$/);
    const staff = portal.visitor();
    await staff.signIn('ada', callers.ada.token);
    await approveNewest(staff, 'membership');
    await zoe.goto('/profile');
    await follow(zoe, 'My Access');
    await expect(zoe.getByRole('row', { name: /radar-admin/ })).toContainText(
      new RegExp(`Approved by ada in request.*${inDays(10)}`),
    );
    await zoe.close();
  });

  await test.step('it ends during downtime, and the log tells the story', async () => {
    await portal.stop();
    portal = await startPortal({ settings, hoursAhead: 11 * 24 });
    await smtp.waitForMail('zoe@example.org', 'radar has ended');
    const page = await arrive(await newPerson(portal), '/audit', 'ada', callers.ada.token);
    await fillIn(page, { Username: 'zoe' });
    await press(page, 'Filter');
    const ending = 'Gatehouse ended the membership of zoe in radar (It reached its end date).';
    await expect(page.getByRole('row').nth(1)).toContainText(ending);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export CSV')]);
    expect(readFileSync(await download.path(), 'utf8')).toContain(ending);
    await page
      .getByRole('button', { name: /Record #/ })
      .first()
      .click();
    await expect(page.getByRole('dialog')).toContainText('radar-admin');
    await press(page, 'Close');

    await page.getByRole('tab', { name: 'Admins on a Day' }).click();
    await expect(page.getByLabel('Day', { exact: true })).toBeVisible();
    await fillIn(page, { Group: 'radar', Day: inDays(5) });
    await press(page, 'Show Admins');
    await expect(page.getByRole('row', { name: /zoe/ })).toContainText('Approved by ada');
  });
});

test('staff clear a queue, one at a time and several at once', async ({ startPortal, newPerson, smtp }) => {
  const portal = await startPortal({ settings });
  const { ada: staff } = await adminAndMember(portal, smtp);
  for (const username of ['zoe2', 'zoe3', 'bea', 'cyd', 'dov']) {
    const names = username.startsWith('zoe') ? {} : { first_name: 'Pat', last_name: 'Reyes' };
    await portal
      .visitor()
      .postSolved('/requests/new', application({ username, email: `${username}@example.org`, ...names }));
    // Select all leaves out an address that is not confirmed.
    const { hash } = linkIn(await smtp.waitForMail(`${username}@example.org`, 'Confirm'));
    await portal.visitor().post('/mail/confirm', { secret: secretFromFragment(hash) });
  }
  const ada = await arrive(await newPerson(portal), '/list-account-requests', 'ada', staff.token);
  await ada.getByRole('link', { name: '[details]' }).first().click();
  await fillIn(ada, { Comment: 'You have an account.' });
  await press(ada, 'Deny');
  await ada.getByText('Select all').click();
  await expect(ada.getByRole('button', { name: 'Approve 4 Selected' })).toBeVisible();
  await expectPresentable(ada, 'queue-selected');
  await follow(ada, 'Next request');
  await expect(ada.getByRole('region', { name: 'Earlier denials' })).toContainText('You have an account.');
  await expect(ada.getByRole('region', { name: 'Similar accounts' })).toContainText('Same name');
  await expectPresentable(ada, 'request-background');

  await ada.goBack();
  await ada.getByText('Select all').click();
  await press(ada, 'Approve 4 Selected');
  await expectPresentable(ada, 'queue-batch');
  await staff.post(`/requests/new/${(await staff.get('/requests/new')).body.rows[0].id}/denied`);
  await confirm(ada, 'Approve');
  await expect(ada.getByText('3 of 4 approved.')).toBeVisible();
  await expect(ada.getByText('zoe3: This request has already been denied by ada.')).toBeVisible();
  await expectPresentable(ada, 'queue-results');
});

test('under the STIG a person ends a sign-in, is warned when idle, and is locked when inactive', async ({
  startPortal,
  newPerson,
  smtp,
}) => {
  const strict = { ...settings, STIG: 'on', PORT: String(await freePort()) };
  let portal = await startPortal({ settings: strict });
  const { zoe: elsewhere } = await adminAndMember(portal, smtp);
  await portal.visitor().signIn('zoe', 'wrong');
  const zoe = await arrive(await newPerson(portal), '/profile', 'zoe', elsewhere.token);
  await expect(zoe.getByText('1 attempt has been refused since.')).toBeVisible();
  await expectPresentable(zoe, 'profile-sign-ins');
  await press(zoe, 'End the sign-in from 127.0.0.1');
  await expect(zoe.getByRole('table', { name: 'Sign-ins' }).getByRole('row')).toHaveCount(2);
  expect((await elsewhere.get('/accounts/zoe')).status).toBe(401);

  // The page's clock stands still while its server is away, and is then moved on to its next question.
  await zoe.clock.install();
  await zoe.reload();
  await expect(zoe.getByText('This browser')).toBeVisible();
  const restart = async (hoursAhead: number) => {
    await portal.kill();
    portal = await startPortal({ settings: strict, hoursAhead });
  };
  await zoe.clock.pauseAt(Date.now() + 1000);
  await restart(13.1 / 60);
  await zoe.clock.resume();
  await zoe.clock.fastForward('05:00');
  await expect(zoe.getByRole('alertdialog')).toContainText('Are you still there?');
  const stayed = zoe.waitForResponse(/sessions.stay/);
  await confirm(zoe, 'Stay Signed In');
  expect(await (await stayed).json()).toMatchObject({ seconds_left: 900 });

  await zoe.clock.pauseAt((await zoe.evaluate(() => Date.now())) + 1000);
  await restart(36 * 24);
  await zoe.clock.resume();
  await zoe.clock.fastForward('05:00');
  await expect(zoe).toHaveURL(/login/);
  expect((await smtp.waitForMail('zoe@example.org', 'is locked')).text).toContain('no sign-in for 35 days');
});
