import { PAGE_SIZE } from '#model/paging.ts';
import type { Caller } from '#test/support/caller.ts';
import { SEARCH_TERMS } from './names.ts';
import { BIG_GROUP, CAST, FEED_KEY, feedNamesOf, keyOf, type Sizes } from './population.ts';

export type Role = Exclude<keyof typeof CAST, 'cardHolder'>;

export interface Call {
  method: string;
  /** From the site's root. */
  url: string;
  body?: object;
  /** In place of the sign-in's. */
  headers?: Record<string, string>;
}

export interface Read {
  name: string;
  as: Role;
  /** Made in turn. */
  calls: Call[];
}

export const get = (path: string): Call => ({ method: 'GET', url: `/accounts/rest${path}` });
export const post = (path: string, body: object): Call => ({
  method: 'POST',
  url: `/accounts/rest${path}`,
  body,
});
export const findUsers = (filter: string): Call => ({
  method: 'GET',
  url: `/scim/v2/Users?filter=${encodeURIComponent(filter)}`,
  headers: { authorization: `Bearer ${FEED_KEY}` },
});

const ADMINS = ['siteAdmin', 'groupAdmin'] as const;
const read = (name: string, roles: readonly Role[], ...calls: Call[]): Read[] =>
  roles.map((as) => ({ name, as, calls }));

/** What every page load, and every file of a service, asks for. */
export const HOT_READS = [
  ...read('`/sessions/current`', ADMINS, get('/sessions/current')),
  ...read('`/auth/check`', [...ADMINS, 'joiner'], { method: 'GET', url: '/auth/check?service=jira' }),
  ...ADMINS.flatMap((as) => read('Own profile', [as], get(`/accounts/${CAST[as]}`))),
];

/** The hot reads that take a key, each with its twin that has a cookie. */
export const KEY_READS = HOT_READS.filter(({ calls }) => calls[0].url.startsWith('/accounts/rest')).map(
  (twin) => ({
    ...twin,
    name: `${twin.name}, with a key`,
    calls: twin.calls.map((call) => ({
      ...call,
      headers: { authorization: `Bearer ${keyOf(CAST[twin.as])}` },
    })),
    twin,
  }),
);

export const SEARCHES = Object.entries(SEARCH_TERMS).flatMap(([kind, terms]) =>
  read(
    `Search, ${kind} terms`,
    ADMINS,
    ...terms.map((term) => post('/accounts/search', { term, group_id: BIG_GROUP })),
  ),
);

/** What a feed asks before it creates or changes anyone. The last of these people has no account. */
export function lookUpsOf({ accounts }: Sizes) {
  const people = [1, accounts / 2, accounts, accounts + 1].map(feedNamesOf);
  return (['userName', 'externalId'] as const).flatMap((attribute) =>
    read(
      `SCIM look-up by \`${attribute}\``,
      ['siteAdmin'],
      ...people.map((names) => findUsers(`${attribute} eq "${names[attribute]}"`)),
    ),
  );
}

const members = (page: object) => post('/memberships/search', { user_group: BIG_GROUP, ...page });

/** Asks for the page before the last, whose `next` it is. */
export async function lastPageCursor(siteAdmin: Caller, { bigGroup }: Sizes): Promise<string> {
  const search = { user_group: BIG_GROUP, start_index: bigGroup - 2 * PAGE_SIZE };
  const { body, text } = await siteAdmin.post('/memberships/search', search);
  if (!body.next) throw new Error(`The page before the last has no cursor: ${text}`);
  return body.next;
}

export const LAST_PAGE = 'Members, last page';

/** `after` is the cursor of the big group's last page. Without one, that read is left out. */
export function pagesOf({ bigGroup }: Sizes, after?: string) {
  return [
    ...read('Groups', ADMINS, get('/usergroups')),
    ...read('Own groups', ['joiner'], post('/memberships/search', {})),
    ...read('Members, first page', ADMINS, members({})),
    ...(after ? read(LAST_PAGE, ADMINS, members({ after })) : []),
    ...read(`${LAST_PAGE} by \`start_index\``, ['siteAdmin'], members({ start_index: bigGroup - PAGE_SIZE })),
    ...read('Account queue', ['siteAdmin'], get('/requests/new')),
    ...read('Membership queue', ADMINS, get('/requests/membership')),
    ...read("The big group's queue", ADMINS, get(`/requests/membership?user_group=${BIG_GROUP}`)),
    ...read('Audit log', ['siteAdmin'], get('/audit')),
    ...read(
      'Audit log, filtered',
      ['siteAdmin'],
      ...[`person=${CAST.siteAdmin}`, `group=${BIG_GROUP}`, 'action=membership.started'].map((filter) =>
        get(`/audit?${filter}`),
      ),
    ),
    ...read('Summary counts', ['siteAdmin'], get('/requests')),
    ...read('Membership count', ADMINS, get('/requests/membership/count')),
  ];
}

const accounts = (name: string, ...filters: string[]): Read[] =>
  read(`Accounts, ${name}`, ['siteAdmin'], ...filters.map((filter) => get(`/accounts?${filter}`)));

/** Manage Accounts, with filters that many pass and that few or none do, and each call of the overview. */
export const STAFF_READS = [
  ...accounts('unfiltered', '', 'start_index=300'),
  ...accounts(
    'by status or method',
    'status=locked',
    'status=closed',
    'method=securid',
    'method=certificate',
  ),
  ...accounts('by site role', 'role=site-admin', 'role=staff', 'role=none'),
  ...accounts('by second factor', 'second_factor=on', 'second_factor=off'),
  ...accounts('by service', 'service=jira', 'service=bitbucket', 'service=confluence'),
  ...accounts('by last sign-in', 'last_sign_in=dormant', 'last_sign_in=never', 'last_sign_in=over-365'),
  ...accounts(
    'by renewal or end',
    'renewal=overdue',
    'renewal=within-90',
    'end_date=within-90',
    'end_date=set',
  ),
  ...accounts(
    'several filters',
    'status=active&role=staff&second_factor=off',
    'last_sign_in=dormant&service=jira',
    'status=locked&method=securid&renewal=within-90',
    `status=active&term=${SEARCH_TERMS.rare[0]}`,
  ),
  ...[
    'waiting',
    'attention',
    'requests',
    'decision-times',
    'accounts',
    'groups-without-admin',
    'expiring-keys',
  ].flatMap((part) =>
    read(`Overview, ${part.replaceAll('-', ' ')}`, ['siteAdmin'], get(`/overview/${part}`)),
  ),
];
