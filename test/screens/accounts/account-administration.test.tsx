import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import {
  addAccount,
  AUDITOR,
  HELP_DESK,
  MEMBER,
  type Persona,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import { startWithFeed } from '#test/support/scenes/scim.ts';
import {
  fileEmailChange,
  fileUnlock,
  siteWithArtifactWriter,
  siteWithMember,
} from '#test/support/scenes/self-service.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectFieldError,
  expectText,
  field,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  signInOnScreen,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

async function openAs(persona: Persona, path = '/manage-accounts/mia') {
  const { site } = await siteWithArtifactWriter();
  const staff = await signedIn(site, persona);
  await renderApp(staff, path);
  return { site, staff, account: async () => (await staff.get('/accounts/mia')).body };
}

test('the search pages by 30, above and below the table, and says when nothing matches', async () => {
  const site = await startSite();
  for (let number = 10; number <= 40; number++) await addAccount(site, { username: `user${number}` });
  await renderApp(await signedIn(site, AUDITOR), '/manage-accounts?term=user');
  await expectText('user39@example.org');
  expect(screen.queryByText('user40@example.org')).toBeNull();
  const [above, below] = screen.getAllByText('Next');
  expect(above).toBeEnabled();
  below?.click();
  await expectText('user40@example.org');
  expect(screen.getAllByText('Next')[0]).toBeDisabled();
  await fillIn({ Search: 'nobody' });
  await press('Search');
  await expectText('No results found.');
});

test('a lock needs a reason and returns to the search, and an unlock needs none', async () => {
  await openAs(HELP_DESK, '/manage-accounts?term=mia');
  await follow('mia');
  await press('Lock Account');
  await expectFieldError('Reason', 'Please enter a reason');
  await fillIn({ Reason: 'Laptop stolen' });
  await press('Lock Account');
  await expectText('The account for mia has been locked.');
  await expectAddress('/manage-accounts?term=mia');
  await follow('mia');
  await expectText('The account was locked: Laptop stolen');
  await press('Unlock Account');
  await expectText('The account for mia has been unlocked.');
});

test('an unlock does not undo a newer lock that the page has not shown', async () => {
  const { site, desk } = await siteWithMember();
  await desk.post('/accounts/mia/lock', { comment: 'On leave' });
  await renderApp(desk, '/manage-accounts/mia');
  await expectText('The account was locked: On leave');
  site.clock.advance({ minutes: 1 });
  await desk.post('/accounts/mia/unlock', {});
  await desk.post('/accounts/mia/lock', { comment: 'Compromised' });
  await press('Unlock Account');
  await expectText('mia was not unlocked, as the account has changed meanwhile.');
  await expectText('The account was locked: Compromised');
  await press('Unlock Account');
  await expectText('The account for mia has been unlocked.');
});

test('an account that a feed has locked says so, and offers a lock of its own', async () => {
  const { site, feed } = await startWithFeed();
  await feed.addUser({ active: false });
  await renderApp(await signedIn(site, HELP_DESK), '/manage-accounts/noor.haddad');
  await expectText('If you lock it too, only staff can unlock it.');
  expect(screen.getByRole('button', { name: 'Lock Account' })).toBeEnabled();
});

test('a close asks first, and leaves a page whose only action is to erase', async () => {
  const { account } = await openAs(SITE_ADMIN, '/manage-accounts?term=mia');
  await follow('mia');
  await fillIn({ Reason: 'Left' });
  await press('Close Account');
  await expectText('Are you sure?Are you sure you wish to close account <mia>?');
  expect((await account()).status).toBe('active');
  await pressInDialog('Close Account');
  await expectText('The account for mia has been closed.');
  await follow('mia');
  await expectText('Account is closed.');
  const controls = [...screen.getByRole('main').querySelectorAll('button, input')];
  expect(controls.map(({ textContent }) => textContent.trim())).toEqual(['Erase Account']);
});

test('a close does not return to an email change that was given up', async () => {
  await openAs(SITE_ADMIN, '/manage-accounts?term=mia');
  await follow('mia');
  await follow('Change Email');
  await follow('Cancel');
  await expectText('Update history');
  await fillIn({ Reason: 'Left' });
  await press('Close Account');
  await pressInDialog('Close Account');
  await expectText('The account for mia has been closed.');
  await expectAddress('/manage-accounts/mia');
});

test.each([
  [{ status: 'closed' }, 'The account is closed, so its address cannot be changed.'],
  [{ role: 'auditor' }, 'Only a site admin can change the address of a member of staff.'],
] as const)('the help desk is told at once why the email of %o cannot change', async (persona, why) => {
  const site = await startSite();
  await addAccount(site, { username: 'pat', ...persona });
  await renderApp(await signedIn(site, HELP_DESK), '/change-email/pat');
  await expectText(why);
  expect(screen.queryByLabelText('New Email')).toBeNull();
});

test('an auditor sees groups and subscriptions, and can change nothing', async () => {
  await openAs(AUDITOR);
  await expectText('radar-team, radar-artifactsWrite');
  expect(await field('Jenkins')).toBeDisabled();
  expect(screen.getByRole('main').querySelectorAll('button, input:enabled')).toHaveLength(0);
});

test('the help desk subscribes, corrects a name and resends the enrolment, but sets no roles', async () => {
  const { site } = await openAs(HELP_DESK);
  await tick('Jenkins');
  await expectText('Subscribed to Jenkins.');
  await press('Correct Name');
  await fillIn({ 'Last Name': 'Núñez' });
  await press('Save Name');
  await expectText('Mia Núñez (mia)');
  await press('Resend Enrolment');
  await press('Send Mail');
  await expectText('The enrolment mail has been sent to mia@example.org.');
  expect((await site.lastMailTo('mia@example.org')).text).toContain('Generate your token');
  expect(screen.queryByText('Site roles')).toBeNull();
});

test('a role changes only after a confirmation, and the last site admin is told why theirs cannot', async () => {
  await openAs(SITE_ADMIN, '/manage-accounts/ada');
  await tick('Auditor');
  expect(await field('Auditor')).not.toBeChecked();
  await pressInDialog('Grant Role');
  await waitFor(async () => expect(await field('Auditor')).toBeChecked());
  await tick('Site admin');
  await pressInDialog('Withdraw Role');
  await expectText('ada is the last site admin.');
  expect(await field('Site admin')).toBeChecked();
});

test('an unknown account is not found', async () => {
  await openAs(HELP_DESK, '/manage-accounts/nobody');
  await expectText('Not Found.');
  await expectAddress('/manage-accounts/nobody');
});

test('subscriptions that fail to load say so, and leave the rest of the page', async () => {
  stageFailure('GET /subscriptions/mia', refusal(500, 'Broken'));
  await openAs(HELP_DESK);
  await expectText("Error getting user's subscriptions: 500 Broken");
  await expectText('mia@example.org');
});

test('the unlock and email queues are counted, and each denial has its feedback', async () => {
  const { site, desk, mia } = await siteWithMember();
  await fileEmailChange(site, mia, 'mia', 'm@example.org');
  await desk.post('/accounts/mia/lock', { comment: 'Inactive' });
  await fileUnlock(site, 'mia@example.org');
  await renderApp(desk, '/profile');
  for (const [queue, shows, feedback] of [
    ['Unlock Account Requests', 'The account was locked: Inactive', 'Unlock account request for mia denied.'],
    ['Email Change Requests', 'New Emailm@example.org Not confirmed', 'Email change request denied.'],
  ] as const) {
    await follow(`${queue} 1 waiting`);
    await follow('[details]');
    await expectText(shows);
    await press('Deny');
    await expectText(feedback);
  }
});

test('an account that an admin viewed never shows to the next person who goes back to it', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, MEMBER);
  await addAccount(site, { username: 'bo', last_name: 'Hidden' });
  const { store } = await renderApp(await signedIn(site, SITE_ADMIN), '/manage-accounts/bo');
  await expectText('Pat Hidden');
  await follow('Logout');
  await follow('Log in again');
  const everShown: string[] = [];
  const observer = new MutationObserver(() => everShown.push(document.body.textContent));
  observer.observe(document.body, { subtree: true, childList: true });
  await signInOnScreen('mia', token);
  await expectText('User Profile: mia');
  window.history.go(-2);
  await waitFor(() => expect(window.history.state.idx).toBe(0));
  await expectAddress('/profile');
  observer.disconnect();
  expect(everShown.join()).toContain('User Profile: mia');
  expect(everShown.join() + JSON.stringify(store.getState())).not.toContain('Hidden');
});

test("the help desk is told why it cannot undo a site admin's lock on staff", async () => {
  const { site, desk } = await siteWithMember();
  await addAccount(site, { username: 'bob', role: 'auditor' });
  await (await signedIn(site, SITE_ADMIN)).post('/accounts/bob/lock', { comment: 'Under inquiry' });
  await renderApp(desk, '/manage-accounts/bob');
  await expectText("Only a site admin can undo a site admin's lock on a member of staff.");
});
