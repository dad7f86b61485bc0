import { expect, test } from 'vitest';
import { PERMISSIONS } from '#model/accounts/permissions.ts';
import {
  addAccount,
  AUDITOR,
  CONTACT_DETAILS,
  HELP_DESK,
  MEMBER,
  type Persona,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import { startSite } from '#test/support/site.ts';

const SITE_QUEUES = [
  'ACCOUNT',
  'AUTH_CHANGE',
  'EMAIL_CHANGE',
  'MAILING_LIST',
  'USER_GROUP',
  'UNLOCK',
  'SERVICE_ACCOUNT',
];
const reading = (queue: string) => [`LIST_${queue}_REQUESTS`, `VIEW_${queue}_REQUEST`];
const OF_MEMBERS = ['CHANGE_EMAIL', 'CHANGE_AUTH'];
const OF_STAFF = [
  ...OF_MEMBERS,
  'VIEW_REQUEST_SUMMARY',
  'SEARCH_ACCOUNTS',
  'VIEW_ACCOUNT',
  'VIEW_SUBSCRIPTIONS',
  ...SITE_QUEUES.flatMap(reading),
];

test.for<[string, Persona, readonly string[]]>([
  ['a member', MEMBER, OF_MEMBERS],
  [
    'the help desk',
    HELP_DESK,
    [
      ...OF_STAFF,
      'EDIT_ACCOUNT',
      'LOCK_ACCOUNT',
      'UNLOCK_ACCOUNT',
      'SUBMIT_SURROGATE_REQUEST',
      'EDIT_SUBSCRIPTIONS',
      ...SITE_QUEUES.map((queue) => `ADJUDICATE_${queue}_REQUEST`),
    ],
  ],
  [
    'an auditor',
    AUDITOR,
    [
      ...OF_STAFF,
      'VIEW_AUDIT',
      'VIEW_SYNC_STATUS',
      'VIEW_SERVICES',
      'VIEW_WEBHOOKS',
      'VIEW_REVIEWS',
      'EXPORT_RECORDS',
      'VIEW_MEMBERSHIP',
      ...reading('MEMBERSHIP'),
    ],
  ],
  ['a site admin', SITE_ADMIN, PERMISSIONS],
])('%s holds the permissions of that role and no others', async ([, persona, expected]) => {
  const caller = await signedIn(await startSite(), persona);
  const permissions: string[] = (await caller.get('/sessions/current')).body.permissions;
  expect(permissions.filter((name) => !name.startsWith('allow-')).toSorted()).toEqual(expected.toSorted());
});

test("a member reads their own details, without the staff's history", async () => {
  const site = await startSite();
  const member = await signedIn(site, MEMBER);
  const now = site.clock.now().toISOString();
  expect((await member.get('/accounts/MIA')).body).toEqual({
    ...CONTACT_DETAILS,
    sponsor: '',
    id: member.account.id,
    certificate: null,
    username: 'mia',
    first_name: 'Mia',
    last_name: 'Member',
    email: 'mia@example.org',
    reason: 'Work',
    status: 'active',
    active: true,
    closed: false,
    authenticationType: 'token',
    authentication: ['token'],
    is_service_account: false,
    is_erased: false,
    roles: [],
    actions: [],
    ends_on: null,
    has_ended: false,
    may_set_end: false,
    renewal_due: new Date(Date.parse(now) + 365 * 86_400_000).toISOString(),
    last_authenticated: now,
    created: now,
    updated: now,
    updates: [],
  });
});

test("staff read another account's state, roles and history", async () => {
  const site = await startSite();
  const auditor = await signedIn(site, AUDITOR);
  await addAccount(site, { ...HELP_DESK, status: 'locked' });
  expect((await auditor.get('/accounts/hal')).body).toMatchObject({
    active: false,
    closed: false,
    roles: ['help-desk'],
    last_authenticated: null,
    updates: [
      { comment: 'Created.', username: 'system' },
      { comment: 'A new authentication token was generated.' },
    ],
  });
});
