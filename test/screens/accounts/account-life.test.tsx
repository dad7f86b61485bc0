import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { HELP_DESK, signedIn } from '#test/support/personas.ts';
import { applyAs, siteWithApplication } from '#test/support/scenes/arrange.ts';
import { heldBy, startWithGroup } from '#test/support/scenes/groups.ts';
import { invitationSecret, invitationStates, invite } from '#test/support/scenes/invitations.ts';
import {
  expectFieldError,
  expectText,
  field,
  fillIn,
  press,
  pressInDialog,
  reloadApp,
  renderApp,
  select,
} from '#test/support/screens/render-app.tsx';
import { TYPED_APPLICATION } from '#test/support/typed-application.ts';

const ZOE = 'zoe@example.org';

test('a group admin invites pasted people, sees what became of each, and withdraws one', async () => {
  const { site, gus } = await startWithGroup();
  await renderApp(gus, '/group-administration/radar');
  await press('Invite People');
  await fillIn({ 'Email Addresses': `Zoë <${ZOE}>; mia@example.org` });
  await select('Their Role', 'Team');
  await press('Send Invitations');
  await expectText('mia@example.org: has an account, and was added');
  expect(await heldBy(site, 'mia')).toEqual(['radar-team']);
  expect(document.activeElement).toHaveTextContent('2 of 2 invited or added');
  await press('Close');
  await waitFor(() => expect(screen.getByRole('button', { name: 'Invite People' })).toHaveFocus());
  await press(`Withdraw ${ZOE}`);
  await pressInDialog('Withdraw');
  await expectText(`The invitation of ${ZOE} has been withdrawn.`);
  expect((await invitationStates(gus))[ZOE]).toBe('withdrawn');
});

test('an invited person applies with a fixed address, and may skip what the site made optional', async () => {
  const { site, gus } = await startWithGroup({}, { settings: { OPTIONAL_CONTACT_FIELDS: 'phone' } });
  await invite(gus, ZOE);
  await renderApp(site.visitor(), `/request-account#secret=${await invitationSecret(site, ZOE)}`);
  await expectText('Gus Grouper has invited you to the group The radar project');
  expect(await field('Email')).toHaveAttribute('readonly');
  expect(await field('Phone')).not.toBeRequired();
  await fillIn(
    Object.fromEntries(
      Object.entries(TYPED_APPLICATION).filter(([label]) => !/^(Email|Confirm Email|Phone)$/.test(label)),
    ),
  );
  await press('Submit Request');
  await expectText('Your address is confirmed.');
  expect(await invitationStates(gus)).toEqual({ [ZOE]: 'applied' });
  await reloadApp(site.visitor());
  await expectText('Your address is confirmed.');
});

test('an accepted invitation stays accepted through a reload, and its link opened afresh says that it is used', async () => {
  const { site, gus } = await startWithGroup();
  await invite(gus, ZOE);
  await applyAs(site, 'zoe');
  const link = `/request-account#secret=${await invitationSecret(site, ZOE)}`;
  await renderApp(site.visitor(), link);
  await press('Accept');
  await expectText('You join The radar project once staff approve your request.');
  const { unmount } = await reloadApp(site.visitor());
  await expectText('You join The radar project once staff approve your request.');
  unmount();
  await renderApp(site.visitor(), link);
  await expectText('This invitation has been used');
});

test('staff give an end date at approval', async () => {
  const { desk, id, detail } = await siteWithApplication();
  await renderApp(desk, `/list-account-requests/${id}`);
  await fillIn({ 'Account End Date': '2999-06-30' });
  await press('Approve');
  await expectText('The account will end on 2999-06-30.');
  await pressInDialog('Approve');
  await expectText('APPROVED');
  expect((await detail()).account.ends_on).toBe('2999-06-30');
});

test("staff set an end date on the account's page, and a past one is refused at its field", async () => {
  const { site } = await startWithGroup();
  await renderApp(await signedIn(site, HELP_DESK), '/manage-accounts/mia');
  await press('End Date');
  await fillIn({ 'Account End Date': '2001-01-01' });
  await press('Save End Date');
  await expectFieldError('Account End Date', 'must be after today');
  await fillIn({ 'Account End Date': '2999-06-30' });
  await press('Save End Date');
  await expectText('2999-06-30 (UTC)');
});

test('a member asks for a name correction, and the profile then says that it is pending', async () => {
  const { mia } = await startWithGroup();
  await renderApp(mia, '/profile');
  await press('Correct Name');
  await fillIn({ 'Last Name': 'Ek', Reason: 'I married.' });
  await press('Submit Request');
  await expectText('[Name correction is pending]');
});

test('a member closes their account, and the sign-in page says so', async () => {
  const { mia } = await startWithGroup();
  await renderApp(mia, '/close-account');
  await fillIn({ 'Your Username': 'mia' });
  await press('Close My Account');
  await expectText('You were signed out because your account was closed.');
});

test("a group's last admin is told why they cannot close theirs", async () => {
  await renderApp((await startWithGroup()).gus, '/close-account');
  await expectText('gus is the last admin of radar.');
  expect(screen.queryByRole('button', { name: 'Close My Account' })).toBeNull();
});
