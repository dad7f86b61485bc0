import type { Page } from '@playwright/test';
import { dayOf } from '#model/days.ts';
import { REQUEST_KIND_NAMES, REQUEST_KINDS, type RequestKind } from '#model/requests/request-kinds.ts';
import { ok } from '#test/demo/cast.ts';
import { ERASED_PERSON } from '#test/demo/erasure.ts';
import { ADMIN } from '#test/demo/people.ts';
import { fillIn, press } from '#test/support/browser/browser.ts';
import { ACCOUNTS_HEADER } from '#test/support/scenes/transfer.ts';
import type { Scene } from './scene.ts';
import { type Visit, withStates } from './visit.ts';

async function denyAll(page: Page) {
  // One by one, as Select all leaves out those with a warning.
  await page.locator('td[data-selector] label').first().waitFor();
  for (const box of await page.locator('td[data-selector] label').all()) await box.click();
  await page.getByRole('button', { name: /^Deny \d+ Selected/ }).click();
}

function queueVisits({
  requests,
  applicant,
  member,
  locked,
  group,
  newGroup,
  newList,
  newServiceAccount,
}: Scene): Visit[] {
  const kinds: Record<RequestKind, [title: string, subject: string]> = {
    new: ['New Account Request', applicant.username],
    profilechange: ['Email Change Request', member.username],
    namechange: ['Name Correction', member.username],
    unlock: ['Unlock Account Request', locked.username],
    usergroup: ['New Group Request', newGroup],
    membership: ['Membership Request', group],
    authchange: ['Authentication Change Request', 'stanaka'],
    factorreset: ['Factor Reset Request', 'jberg'],
    mailinglist: ['Mailing List Request', newList],
    serviceaccount: ['Service Account Request', newServiceAccount],
  };
  return REQUEST_KIND_NAMES.flatMap((kind) => {
    const { queuePath } = REQUEST_KINDS[kind];
    const [title, subject] = kinds[kind];
    const hasDialogs = kind === 'new' || kind === 'membership';
    return [
      ...withStates(
        { name: `queue-${kind}`, address: queuePath, title: `${title}s` },
        hasDialogs ? { batch: { act: denyAll, dialog: 'Each requester sees this comment.' } } : {},
      ),
      ...withStates(
        { name: `request-${kind}`, address: `${queuePath}/${requests[kind]}`, title: `${title}: ${subject}` },
        hasDialogs ? { approve: { act: (page) => press(page, 'Approve'), dialog: 'Approve' } } : {},
      ),
    ];
  });
}

function accountVisits({ member, locked, closed }: Scene): Visit[] {
  const pageOf = ({ name, username }: typeof member) => ({
    address: `/manage-accounts/${username}`,
    title: `${name} (${username})`,
  });
  return [
    ...withStates(
      { name: 'search', address: '/manage-accounts', title: 'Search Accounts' },
      { results: { address: '/manage-accounts?status=active&renewal=within-30', shows: member.username } },
    ),
    ...withStates(
      { name: 'account', ...pageOf(member) },
      {
        name: { act: (page) => press(page, 'Correct Name'), dialog: 'Correct the name' },
        enrolment: { act: (page) => press(page, 'Resend Enrolment'), dialog: 'Resend the enrolment mail?' },
        role: { act: (page) => page.getByText('Auditor', { exact: true }).click(), dialog: 'Grant Role' },
        close: {
          async act(page) {
            await fillIn(page, { Reason: 'The contract has ended.' });
            await press(page, 'Close Account');
          },
          dialog: 'This cannot be undone',
        },
        revoke: {
          act: (page) => press(page, `Revoke all access tokens of ${member.username}`),
          dialog: 'for good',
        },
        'own-lock': {
          address: `/manage-accounts/${ADMIN}`,
          title: `Ada Okafor (${ADMIN})`,
          async act(page) {
            await fillIn(page, { Reason: 'Away for a year.' });
            await press(page, 'Lock Account');
          },
          dialog: 'only another site admin',
        },
        locked: { ...pageOf(locked), shows: 'Account is locked.' },
        closed: { ...pageOf(closed), shows: 'Account is closed.' },
      },
    ),
    { name: 'access', address: `${pageOf(member).address}/access`, title: `Access of ${member.username}` },
    {
      name: 'access-locked',
      address: `${pageOf(locked).address}/access`,
      title: `Access of ${locked.username}`,
      shows: 'none of this access works',
    },
    {
      name: 'change-their-email',
      address: `/change-email/${locked.username}`,
      title: `Change Email: ${locked.username}`,
    },
  ];
}

export function staffVisits(scene: Scene): Visit[] {
  const { site, cast, wording, group, locked, closed, member, approvedRequest } = scene;
  const checkFile = (row: string) => async (page: Page) => {
    const buffer = Buffer.from(`${ACCOUNTS_HEADER},company\n${row}`);
    const name = `${wording.word('staff', 251)}.csv`;
    await page.getByLabel('CSV File').setInputFiles({ name, mimeType: 'text/csv', buffer });
    await press(page, 'Check File');
  };
  const visits: Visit[] = [
    ...queueVisits(scene),
    {
      name: 'request-approved',
      address: `/list-account-requests/${approvedRequest}`,
      title: `New Account Request: ${closed.username}`,
      shows: 'approved the request',
    },
    {
      name: 'batch-results',
      address: '/list-mailing-list-requests',
      title: 'Mailing List Requests',
      async act(page) {
        await denyAll(page);
        await press(page, 'Deny');
      },
      dialog: '2 of 2 denied',
    },
    ...withStates(
      { name: 'denied', address: '/list-denied-account-requests', title: 'Denied Account Requests' },
      { alias: { address: '/manage-accounts/denied' } },
    ),
    ...accountVisits(scene),
    { name: 'all-groups', address: '/groups', title: 'Groups', shows: 'Manage All Groups' },
    {
      name: 'archived-group',
      address: '/group-administration/lidar',
      title: 'Lidar Trials',
      shows: 'was archived on',
    },
    ...withStates(
      { name: 'audit', address: `/audit?person=${locked.username}`, title: 'Audit Log' },
      {
        record: {
          address: `/audit?person=${ERASED_PERSON}&action=account.closed`,
          act: (page) =>
            page
              .getByRole('button', { name: /^Record #/ })
              .first()
              .click(),
          dialog: 'Redacted by',
        },
        admins: {
          address: `/audit?tab=admins&group=${group}&day=${dayOf(new Date())}`,
          shows: 'Still an admin',
        },
      },
    ),
    ...withStates(
      { name: 'transfer', address: '/import-export', title: 'Import and Export' },
      {
        preview: {
          act: checkFile(`qlee,Quinn,${wording.word('Lee', 255)},${wording.email('qlee')},Meridian`),
          shows: 'Import 1 Row',
        },
        problems: {
          act: checkFile('qlee,Quinn,Lee,qlee,Meridian'),
          shows: 'The file has 1 problem',
        },
        columns: {
          async act(page) {
            await checkFile(`qlee,Quinn,${wording.word('Lee', 255)},${wording.email('qlee')},Meridian`)(page);
            await press(page, 'Match Columns');
          },
          shows: 'Choose what each column of the file holds.',
        },
      },
    ),
    ...withStates(
      { name: 'sync', address: '/sync-status', title: 'Sync Status' },
      {
        'mail-down': {
          async stage() {
            site.mailbox.failure = new Error(
              wording.text('service-error', 'The mail server refused the connection.'),
            );
            await ok((await cast.as(ADMIN)).post(`/accounts/${member.username}/enrolment`));
            await site.worker.catchUp();
            return () => (site.mailbox.failure = undefined);
          },
          shows: 'Retry now',
        },
      },
    ),
  ];
  return visits.map((visit) => ({ ...visit, as: ADMIN }));
}
