import { addDays, addSeconds, subDays, subSeconds } from 'date-fns';
import { dayAfter, dayOf, daysAfter } from '#model/days.ts';
import { groupName } from '#model/groups/group-names.ts';
import { SITE_APPROVED } from '#model/groups/group-rules.ts';
import { directoryPassword, hashSecret } from '#server/base/secrets.ts';
import type { Core } from '#server/core/change.ts';
import { newAccountColumns } from '#server/store/accounts/accounts.ts';
import { appendToAuditLog, headOfLog } from '#server/store/audit/audit-log.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { personSearchText } from '#server/store/db/search.ts';
import { decisionColumns } from '#server/store/requests/decision-time.ts';
import { userNameKey } from '#server/store/scim/users.ts';
import { insertAll, insertGains, insertGroups } from '#server/store/transfer/bulk-writes.ts';
import { CONTACT_DETAILS } from '#test/support/personas.ts';
import { inventPerson, pick, type Random, seededRandom } from './names.ts';

/** All that a site of this many accounts holds. */
export function sizesFor(accounts: number) {
  return {
    accounts,
    groups: accounts * 0.15,
    bigGroup: accounts * 0.4,
    groupsOfJoiner: Math.ceil(accounts / 200),
    pending: accounts / 20,
    decided: accounts / 5,
    records: accounts * 10,
  };
}
export type Sizes = ReturnType<typeof sizesFor>;

export const BIG_GROUP = 'everyone';

/** The first accounts, in this order. The card holder is the admin who stays when the big group turns DoD. */
export const CAST = { siteAdmin: 'ada', groupAdmin: 'gus', member: 'mia', joiner: 'joy', cardHolder: 'cora' };
const [SITE_ADMIN, GROUP_ADMIN, MEMBER, JOINER, CARD_HOLDER] = [1, 2, 3, 4, 5];
const FIRST_EXTRA = 6;

export const tokenOf = (username: string) => hashSecret(`the token of ${username}`);

export const keyOf = (username: string) => `gatehouse_key_${hashSecret(`the key of ${username}`)}`;

/** The feed calls with the site admin's key. */
export const FEED_KEY = keyOf(CAST.siteAdmin);

/** What a feed calls the account with this id. */
export const feedNamesOf = (id: number) => ({
  userName: `Employee.${id}@harbour.example.org`,
  externalId: hashSecret(String(id)).slice(0, 32),
});

const MEMBERS_OF_SMALL_GROUP = 10;
const range = (length: number) => Array.from({ length }, (_, index) => index);
const smallGroup = (index: number) => `team${index}`;

interface Filling extends Pick<Core, 'db' | 'keys'> {
  now: Date;
  sizes: Sizes;
  random: Random;
  /** An account's id is its place here, from 1. */
  people: ReturnType<typeof inventPerson>[];
}

const anyExtra = ({ sizes, random }: Filling) => FIRST_EXTRA + random(sizes.accounts - FIRST_EXTRA + 1);

/** What the filters tell apart. No date is near enough for a reminder, which would run beside the measurements. */
function variety(index: number, now: Date) {
  if (index <= FIRST_EXTRA) return {};
  const signedIn = subDays(now, index % 4 === 0 ? index % 499 : index % 61).toISOString();
  const lastSignIn = index % 37 === 0 ? null : signedIn;
  return {
    authentication_type: index % 9 === 0 ? 'securid' : 'token',
    last_authenticated_at: lastSignIn,
    active_at: lastSignIn,
    renewal_due_at: addDays(now, 35 + (index % 331)).toISOString(),
    ends_on: index % 23 === 0 ? dayAfter(now, 60 + (index % 601)) : null,
  };
}

async function addAccounts({ db, now, people }: Filling) {
  const created_at = now.toISOString();
  const rows = people.map((person, index) => {
    const authenticationType = index + 1 === CARD_HOLDER ? 'certificate' : 'token';
    const account = { ...person, contactDetails: CONTACT_DETAILS, reason: 'Work', authenticationType };
    const status = index > FIRST_EXTRA && index % 50 === 0 ? 'locked' : 'active';
    return { ...newAccountColumns(account, now, daysAfter(now, 365)), status, ...variety(index, now) };
  });
  await insertAll(db, 'accounts', rows);
  const tokens = people.map(({ username }, index) => ({
    account_id: index + 1,
    token_hash: hashSecret(tokenOf(username)),
    directory_password: directoryPassword(tokenOf(username)),
    created_at,
  }));
  await insertAll(db, 'authentication_tokens', tokens);
  const entry = { author: CAST.siteAdmin, comment: 'Approved.', account_status: 'active', created_at };
  await insertAll(
    db,
    'account_updates',
    tokens.map(({ account_id }) => ({ ...entry, account_id })),
  );
  const keys = Object.values(CAST).map((username, index) => ({
    account_id: index + 1,
    name: 'Benchmark',
    key_hash: hashSecret(keyOf(username)),
    is_read_only: 0,
    created_at,
    last_used_at: created_at,
    expires_at: daysAfter(now, 365).toISOString(),
  }));
  await insertAll(db, 'api_keys', keys);
  const oneIn = (step: number) =>
    tokens.filter(({ account_id }) => account_id % step === 0).map(({ account_id }) => ({ account_id }));
  const auditors = oneIn(1000).map((account) => ({ ...account, role: 'auditor' }));
  await insertAll(db, 'account_roles', [{ account_id: SITE_ADMIN, role: 'site-admin' }, ...auditors]);
  await insertAll(db, 'second_factors', oneIn(7));
  const passkey = { name: 'Laptop', public_key: '', counter: 0, is_synced: 0, transports: '[]', created_at };
  await insertAll(
    db,
    'passkeys',
    oneIn(7).map((account) => ({ ...account, ...passkey, credential_id: `key-${account.account_id}` })),
  );
  await insertAll(db, 'subscriptions', [{ account_id: SITE_ADMIN, service: 'jira' }]);
}

async function addFeed({ db, sizes }: Filling) {
  const rows = range(sizes.accounts).map((index) => {
    const { userName, externalId } = feedNamesOf(index + 1);
    return {
      account_id: index + 1,
      user_name: userName,
      user_name_key: userNameKey(userName),
      external_id: externalId,
    };
  });
  await insertAll(db, 'scim_users', rows);
}

/** The big group has the accounts with the lowest ids, but for the site admin. */
async function addGroups(filling: Filling) {
  const { db, now, sizes, random } = filling;
  const described = (id: string, service: string) => ({
    id,
    name: `The ${id} project`,
    description: 'Builds and runs a part of the range.',
    domain: 'TRMC',
    open_access: false,
    visibility: SITE_APPROVED,
    memberConstraint: 'None',
    services: [service],
    groups: [],
  });
  const small = range(sizes.groups - 1).map((index) => described(smallGroup(index), 'bitbucket'));
  await insertGroups(db, [described(BIG_GROUP, 'jira'), ...small], now);

  const gain = (groupId: string, accountId: number, ...suffixes: string[]) => ({
    groupId,
    accountId,
    gained: suffixes.map((suffix) => groupName(groupId, suffix)),
  });
  const inBigGroup = range(sizes.bigGroup)
    .map((index) => GROUP_ADMIN + index)
    .map((id) => gain(BIG_GROUP, id, id === GROUP_ADMIN || id === CARD_HOLDER ? 'admin' : 'user'));
  const inSmallGroups = small.flatMap(({ id }, index) => {
    const [admin, ...others] = new Set([
      index < 4 ? GROUP_ADMIN : anyExtra(filling),
      ...(index < 4 ? [MEMBER] : []),
      ...(index < sizes.groupsOfJoiner - 1 ? [JOINER] : []),
      ...range(MEMBERS_OF_SMALL_GROUP - 1).map(() => anyExtra(filling)),
    ]);
    const levels = () => (random(3) === 0 ? ['team', 'bitbucketWrite'] : ['user']);
    return [gain(id, admin, 'admin'), ...others.map((other) => gain(id, other, ...levels()))];
  });
  await insertGains(db, [...inBigGroup, ...inSmallGroups], now);
}

/** Half are for accounts, four in ten for the big group, and the rest for small groups. The decided come first. */
async function addRequests({ db, now, sizes, random, people }: Filling) {
  const total = sizes.decided + sizes.pending;
  const rows = range(total).map((index) => {
    const time = subSeconds(now, (total - index) * 60).toISOString();
    const status = index >= sizes.decided ? 'pending' : pick(['approved', 'approved', 'denied'], random);
    const decision = { status, author: CAST.siteAdmin, now: addSeconds(time, 1 + ((index * 7919) % 86_400)) };
    const common = {
      status,
      reason: 'I work on the range.',
      created_at: time,
      updated_at: time,
      // Or their reminders would run beside the measurements.
      reminded_on: dayOf(now),
      ...decisionColumns({ created_at: time }, decision),
    };
    if (index % 2 === 0) {
      const person = inventPerson(sizes.accounts + index + 1, random);
      const payload = JSON.stringify({ ...CONTACT_DETAILS, authenticationType: 'token' });
      const keys = { subject_key: person.email, claim_key: person.username };
      return { ...common, ...person, ...keys, kind: 'new', search_text: personSearchText(person), payload };
    }
    const account_id = sizes.accounts - index;
    const person = people[account_id - 1];
    const group_id = index % 10 === 9 ? smallGroup(random(sizes.groups - 1)) : BIG_GROUP;
    return {
      ...common,
      ...person,
      kind: 'membership',
      account_id,
      group_id,
      submitter: person.username,
      subject_key: `${group_id}:${account_id}`,
      search_text: personSearchText(person),
      payload: JSON.stringify({ user_group: group_id, join: [groupName(group_id, 'user')], leave: [] }),
    };
  });
  await insertAll(db, 'requests', rows);
}

/** Two years of them, properly chained: mostly sign-ins, and the rest memberships that the admins granted. */
async function addAuditRecords(filling: Filling) {
  const { db, keys, now, sizes, random, people } = filling;
  const start = subDays(now, 730).getTime();
  const step = (now.getTime() - start) / sizes.records;
  const recordAt = (index: number) => {
    const subject = people[anyExtra(filling) - 1].username;
    const common = {
      subject,
      source: '192.0.2.7',
      recorded_at: new Date(start + index * step).toISOString(),
    };
    if (random(10) < 8)
      return {
        ...common,
        actor: subject,
        action: 'sign-in.started',
        group_id: null,
        details: '{"method":"token"}',
      };
    const group_id = random(5) === 0 ? BIG_GROUP : smallGroup(random(sizes.groups - 1));
    const details = JSON.stringify({ before: [], after: [groupName(group_id, 'user')], reason: 'Asked.' });
    const actor = group_id === BIG_GROUP ? CAST.groupAdmin : CAST.siteAdmin;
    return { ...common, actor, action: 'membership.started', group_id, details };
  };
  const atOnce = sizes.records / 20;
  for (let done = 0; done < sizes.records; done += atOnce)
    await appendToAuditLog(
      db,
      keys.audit,
      range(atOnce).map((index) => recordAt(done + index)),
      await headOfLog(db),
    );
}

/** Fills an empty site through the store, as the API would take hours. */
export function populate({ db, keys, clock }: Core, sizes: Sizes) {
  const random = seededRandom(1);
  const cast = Object.values(CAST);
  const people = range(sizes.accounts).map((index) => {
    const person = inventPerson(index + 1, random);
    return { ...person, username: cast[index] ?? person.username };
  });
  return exclusively(db, async (tx) => {
    for (const add of [addAccounts, addFeed, addGroups, addRequests, addAuditRecords])
      await add({ db: tx, keys, now: clock(), sizes, random, people });
  });
}
