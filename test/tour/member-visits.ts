import type { Page } from '@playwright/test';
import { dayAfter } from '#model/days.ts';
import { fillIn, press } from '#test/support/browser/browser.ts';
import { type Scene, withSwitch } from './scene.ts';
import { answerWith, type Visit, withStates } from './visit.ts';

/** The page asks how long is left whenever its tab comes into view. */
function signInEnding(can_extend: boolean) {
  return async (page: Page) => {
    await answerWith(page, '/sessions/time-left', 200, { seconds_left: 50, is_ending: true, can_extend });
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  };
}

function tokenPage(page: Visit) {
  return withStates(page, {
    new: { act: (opened) => press(opened, 'New Token'), shows: 'Token Name' },
    revoke: {
      act: (opened) => opened.getByRole('button', { name: /^Revoke/ }).click(),
      dialog: 'Revoke the token',
    },
  });
}

export function memberVisits(scene: Scene): Visit[] {
  const { member, group, requests } = scene;
  const { username } = member;
  const visits: Visit[] = [
    ...withStates(
      { name: 'profile', address: '/profile', title: `User Profile: ${username}` },
      {
        idle: { act: signInEnding(true), dialog: 'Are you still there?' },
        'time-limit': { act: signInEnding(false), dialog: 'Your sign-in is about to end' },
      },
    ),
    { name: 'update-profile', address: '/update-profile', title: 'Update Profile' },
    { name: 'change-email-pending', address: '/change-email', title: 'Change Email', shows: 'is pending' },
    { name: 'change-method', address: '/change-auth-type', title: 'Change Authentication Method' },
    { name: 'renewal', address: '/renew-account', title: 'Renew Your Account' },
    { name: 'my-access', address: '/my-access', title: 'My Access', shows: 'Mailman: up to date' },
    { name: 'subscriptions', address: '/subscriptions', title: 'Subscriptions' },
    ...tokenPage({ name: 'artifact-tokens', address: '/tokens/artifactory', title: 'Artifactory Tokens' }),
    ...tokenPage({ name: 'service-tokens', address: '/tokens/services', title: 'Service Tokens' }),
    {
      name: 'token-issued',
      address: '/tokens/services',
      title: 'Service Tokens',
      async act(page) {
        await press(page, 'New Token');
        await fillIn(page, { 'Token Name': 'Laptop' });
        await press(page, 'Create Token');
      },
      shows: 'Copy it now',
    },
    { name: 'my-requests', address: '/my-requests', title: 'My Requests' },
    ...withStates(
      {
        name: 'my-request',
        address: `/my-requests/${requests.membership}`,
        title: `Membership Request: ${group}`,
      },
      { cancel: { act: (page) => press(page, 'Cancel Request'), dialog: 'Cancel this request?' } },
    ),
    ...withStates(
      { name: 'groups', address: '/groups', title: 'Groups' },
      {
        'from-edit': { address: '/edit-usergroup-details', leadsTo: '/groups' },
        'from-add': { address: '/add-user-to-group', leadsTo: '/groups' },
      },
    ),
    { name: 'request-group', address: '/request-user-group', title: 'Request A New Group' },
    { name: 'join', address: '/request-membership/radar', title: 'Request Membership: radar' },
    ...withStates(
      { name: 'membership', address: `/change-membership/${group}`, title: `Change Membership: ${group}` },
      {
        leave: { act: (page) => press(page, 'leave group'), dialog: 'leave this group?' },
        mixed: {
          async act(page) {
            await page.getByLabel('Role').selectOption('Admin');
            await page.getByLabel('End Date').fill(dayAfter(new Date(), 2));
          },
          shows: 'even if the rest is denied',
        },
      },
    ),
    { name: 'lists', address: '/mailing-lists', title: 'Mailing Lists' },
    {
      name: 'logout-question',
      address: '/logout',
      title: 'Log Out?',
      stage: withSwitch(scene, 'is_hardened'),
    },
  ];
  return visits.map((visit) => ({ ...visit, as: username }));
}

export function groupAdminVisits(scene: Scene): Visit[] {
  const { site, wording, lead, member, group, groupName, permissionGroup, list, requests } = scene;
  const visits: Visit[] = [
    ...withStates(
      { name: 'change-email', address: '/change-email', title: 'Change Email' },
      {
        confirm: {
          async act(page) {
            const email = wording.email('noor.okoye');
            await fillIn(page, { 'New Email': email, 'Confirm New Email': email, Reason: 'A new employer.' });
            await page.getByText('I certify').click();
            await press(page, 'Submit Request');
          },
          // The answer to whether the address is in use.
          refusals: [404],
          dialog: 'Request this email change?',
        },
      },
    ),
    ...withStates(
      { name: 'group', address: `/group-administration/${group}`, title: groupName },
      {
        delete: { act: (page) => press(page, `Delete ${permissionGroup}`), dialog: 'loses it' },
        archive: { act: (page) => press(page, 'Archive'), dialog: 'lose access' },
        'end-dates': { act: (page) => press(page, 'Move End Dates'), dialog: 'Present End Date' },
        added: {
          async act(page) {
            await fillIn(page, { 'New permission group': wording.word(`${group}-review`, 64) });
            await press(page, 'Add');
          },
          dialog: 'Permission group added.',
        },
      },
    ),
    {
      name: 'group-request',
      address: `/group-administration/${group}/${requests.membership}`,
      title: `Membership Request: ${group}`,
    },
    ...withStates(
      { name: 'edit-group', address: `/edit-usergroup-details/${group}`, title: `Edit Group: ${group}` },
      {
        dod: { act: (page) => page.getByText('DoD: US DoD').click(), shows: 'would be removed' },
        limit: {
          async act(page) {
            await fillIn(page, { 'Longest Membership (days)': '2' });
            await press(page, 'Save Changes');
          },
          dialog: 'would now end on',
        },
      },
    ),
    {
      name: 'change-member',
      address: `/request-membership/${group}/${member.username}`,
      title: `Change Membership: ${group} for ${member.username}`,
    },
    {
      name: 'find-user',
      address: `/add-user-to-group/${group}?term=ez`,
      title: `Add User To Group ${group}`,
    },
    {
      name: 'add-user',
      address: `/add-user-to-group/${group}/mreyes`,
      title: `Add mreyes To Group ${group}`,
    },
    ...withStates(
      {
        name: 'add-several',
        address: `/add-several-to-group/${group}`,
        title: `Add Several People To ${group}`,
      },
      {
        results: {
          async act(page) {
            await fillIn(page, {
              'Usernames or email addresses': `pnair\n${wording.email('nobody')}`,
            });
            await press(page, 'Add People');
          },
          shows: '1 of',
        },
      },
    ),
    {
      name: 'moderated-lists',
      address: '/mailing-lists',
      title: 'Mailing Lists',
      shows: 'View held messages',
    },
    { name: 'request-list', address: `/mailing-lists/new/${group}`, title: 'Request a Mailing List' },
    {
      name: 'edit-list',
      address: `/mailing-lists/${list}/edit`,
      title: `Edit List: ${list}`,
      act: (page) => page.getByText('Opt-in: People').click(),
      shows: 'the list.',
    },
    { name: 'list-members', address: `/mailing-lists/${list}`, title: `${list} Member Administration` },
    ...withStates(
      { name: 'held', address: `/mailing-lists/${list}/queue`, title: `${list} Message Queue` },
      {
        'mailman-down': {
          stage() {
            site.mailman.staging.beforeCall = () => Promise.reject(new Error('Mailman could not be reached'));
            return () => (site.mailman.staging.beforeCall = undefined);
          },
          refusals: [503],
          shows: 'Try again',
        },
      },
    ),
  ];
  return visits.map((visit) => ({ ...visit, as: lead.username }));
}
