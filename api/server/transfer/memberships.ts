import * as v from 'valibot';
import { dayOf } from '#model/days.ts';
import { groupName, type GroupRole, roleAmong } from '#model/groups/group-names.ts';
import { archivedMessage } from '#model/groups/groups.ts';
import { counterpartIn, type DirectNames } from '#model/groups/membership-difference.ts';
import { withinLimit } from '#model/groups/membership-end.ts';
import type { Catalogue } from '#model/services/services.ts';
import { singleLine } from '#model/text-rules.ts';
import { tidyIfEnded } from '#server/approvals/groups/expire-memberships.ts';
import { wantedNames } from '#server/approvals/groups/wanted-names.ts';
import { inBatches } from '#server/base/batches.ts';
import { Refusal } from '#server/base/refusal.ts';
import { addMemberships, type Grant } from '#server/changes/groups/add-memberships.ts';
import { whyIneligible } from '#server/changes/groups/change-membership.ts';
import type { Reader } from '#server/core/change.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import {
  accountsByUsername,
  type DatedMembership,
  groupsByKey,
  membershipsAfter,
  membershipsAmong,
} from '#server/store/transfer/bulk-reads.ts';
import { USERNAME_HEADINGS } from './account-columns.ts';
import { type Columns, listOf, oneOf, orBlank, quoted } from './columns.ts';
import { IMPORTED, type KindOfRecord, type Verdict } from './kind.ts';
import { knownPerson, noSuchAccount, serviceAccountProblem, usernamesOf } from './people.ts';
import { dayColumn } from './written-days.ts';

interface MembershipLine {
  group: string;
  username: string;
  role: GroupRole | '';
  permission_groups: string[];
  ends_on: string;
}

type MembershipVerdict = Verdict<MembershipLine, Grant>;

function columns(): Columns<MembershipLine> {
  return {
    group: {
      required: true,
      also: 'group id,user group,group name',
      rule: v.pipe(singleLine, v.nonEmpty('The group is missing'), v.toLowerCase()),
    },
    username: {
      required: true,
      also: USERNAME_HEADINGS.also,
      orElse: `member,${USERNAME_HEADINGS.orElse},member email,email,mail,email address,user principal name`,
      rule: v.pipe(knownPerson, v.nonEmpty('The username is missing')),
    },
    role: {
      also: 'group role,member role',
      rule: orBlank(oneOf({ user: 'member', team: '', admin: 'administrator,owner' })),
    },
    permission_groups: { also: 'permissions,additional groups', rule: listOf(v.string()) },
    ends_on: {
      also: 'end,end date,until,expires,expiry,expiry date,expiration date',
      ...dayColumn(),
    },
  };
}

/** Fills what the member lacks. A role, level or end date that they have is not changed. */
function judge(
  line: MembershipLine,
  group: StoredGroup,
  account: AccountRow,
  { held, now, site }: { held: DatedMembership | undefined; now: Date; site: Catalogue },
): MembershipVerdict {
  const before = held?.direct ?? [];
  const problem = serviceAccountProblem(account) || whyIneligible(group, account);
  if (problem) return { problems: { username: problem } };
  const role = line.role || (roleAmong(line.permission_groups) ?? roleAmong(before) ?? 'user');
  let wanted: DirectNames;
  try {
    wanted = wantedNames(
      group,
      [],
      {
        join: [groupName(group.id, role), ...line.permission_groups],
        leave: [],
      },
      site,
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { problems: { permission_groups: error.message } };
  }
  const gained = wanted.filter((name) => counterpartIn(before, name, site) === undefined);
  const kept = wanted
    .flatMap((name) => counterpartIn(before, name, site) ?? [])
    .filter((name) => !wanted.includes(name));
  const end = held?.end ?? withinLimit(line.ends_on || null, group, now);
  const newEnd = held?.end ? null : end;
  // An export can be older than a date in it. An admin came with the group, so theirs is kept for the rule on ends.
  if (newEnd !== null && newEnd <= dayOf(now) && roleAmong(before) !== 'admin') {
    return { isLeftOut: true, notes: { ends_on: 'This date has passed, so the row is left out.' } };
  }
  const grant = { groupId: group.id, account, before, after: [...before, ...gained], end: newEnd };
  const why = held?.end ? 'Left as it is on the site' : "Cut to the group's longest duration";
  return {
    add: gained.length > 0 || newEnd !== null ? grant : undefined,
    notes: {
      ends_on: line.ends_on !== '' && line.ends_on !== end && `${why}: ${end}`,
      [roleAmong(kept) ? 'role' : 'permission_groups']:
        kept.length > 0 && `Left as it is on the site: ${kept.join(' ')}`,
    },
  };
}

async function review(reader: Reader, lines: MembershipLine[]): Promise<MembershipVerdict[]> {
  const { db, now, site } = reader;
  const groups = await groupsByKey(
    db,
    lines.map(({ group }) => group),
  );
  const accounts = await accountsByUsername(
    db,
    lines.map(({ username }) => username),
  );
  const named = lines.map((line) => ({
    line,
    group: groups.get(line.group),
    account: accounts.get(line.username),
  }));
  const held = await membershipsAmong(
    reader,
    named.flatMap(({ group, account }) =>
      group && account ? [{ groupId: group.id, accountId: account.id }] : [],
    ),
  );
  const heldByKey = new Map(held.map((each) => [`${each.groupId}:${each.account.id}`, each]));

  return named.map(({ line, group, account }) => {
    if (group?.archived_at) return { problems: { group: archivedMessage(group.id) } };
    if (group && account)
      return judge(line, group, account, { held: heldByKey.get(`${group.id}:${account.id}`), now, site });
    return {
      problems: {
        group: !group && `No group has the ID ${quoted(line.group)}. Import the groups first.`,
        username: !account && noSuchAccount(line.username),
      },
    };
  });
}

export const memberships: KindOfRecord<MembershipLine, Grant> = {
  columns,
  async identify(db, lines) {
    const usernameOf = await usernamesOf(
      db,
      lines.map(({ username }) => username),
    );
    return lines.map((line) => ({ ...line, username: usernameOf(line.username) }));
  },
  keys: ({ group, username }) => ({ username: `${username} in ${group}` }),
  review,
  traits: ({ after, end }) => [`as ${roleAmong(after)}`, end !== null && 'with an end date'],
  async add(change, grants) {
    const keys = grants.map(({ groupId, account }) => ({ groupId, accountId: account.id }));
    for (const batch of inBatches(keys)) await tidyIfEnded(change, SELECT.withKeys(batch));
    await addMemberships(change, grants, IMPORTED);
  },
  async list(reader, after, limit) {
    return (await membershipsAfter(reader, after, limit)).map(({ groupId, account, direct, end }) => ({
      cells: {
        group: groupId,
        username: account.username,
        role: roleAmong(direct) ?? '',
        permission_groups: direct.slice(1).join(' '),
        ends_on: end ?? '',
      },
      position: { groupId, accountId: account.id },
    }));
  },
};
