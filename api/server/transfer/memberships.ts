import * as v from 'valibot';
import { knownUsernameField } from '#model/account.ts';
import { groupName, type GroupRole, roleAmong } from '#model/group-names.ts';
import { counterpartIn, type Holding } from '#model/membership-difference.ts';
import { singleLine } from '#model/text-rules.ts';
import { wantedHolding } from '#server/approvals/wanted-holding.ts';
import { Refusal } from '#server/base/refusal.ts';
import { ineligibility } from '#server/changes/change-membership.ts';
import type { Change } from '#server/changes/change.ts';
import { auditMembership, type MembershipStep } from '#server/changes/membership-cascades.ts';
import type { AccountRow } from '#server/store/accounts.ts';
import {
  accountsByUsername,
  groupsByKey,
  membershipsAfter,
  membershipsAmong,
} from '#server/store/bulk-reads.ts';
import { insertGains } from '#server/store/bulk-writes.ts';
import type { StoredGroup } from '#server/store/groups.ts';
import { USERNAME_HEADINGS } from './account-columns.ts';
import { type Columns, listOf, oneOf, orBlank, quoted } from './columns.ts';
import { IMPORTED, type KindOfRecord, type Reader, type Verdict } from './kind.ts';

interface MembershipLine {
  group: string;
  username: string;
  role: GroupRole | '';
  permission_groups: string[];
}
type MembershipVerdict = Verdict<MembershipLine, MembershipStep>;

const COLUMNS: Columns<MembershipLine> = {
  group: {
    required: true,
    also: 'group id,user group,group name',
    rule: v.pipe(singleLine, v.nonEmpty('The group is missing'), v.toLowerCase()),
  },
  username: {
    required: true,
    also: `${USERNAME_HEADINGS},member`,
    rule: v.pipe(knownUsernameField, v.nonEmpty('The username is missing')),
  },
  role: {
    also: 'group role,member role',
    rule: orBlank(oneOf({ user: 'member', team: '', admin: 'administrator,owner' })),
  },
  permission_groups: { also: 'permissions,additional groups', rule: listOf(v.string()) },
};

export function noSuchAccount(username: string): string {
  return `No account has the username ${quoted(username)}. Import the accounts first.`;
}

/** Fills what the member lacks. A role or level that they hold is neither raised nor lowered. */
function judge(
  line: MembershipLine,
  group: StoredGroup,
  account: AccountRow,
  before: Holding,
): MembershipVerdict {
  const problem = ineligibility(group, account);
  if (problem) return { problems: { username: problem } };
  const role = line.role || (roleAmong(line.permission_groups) ?? roleAmong(before) ?? 'user');
  let wanted: Holding;
  try {
    wanted = wantedHolding(group, [], {
      join: [groupName(group.id, role), ...line.permission_groups],
      leave: [],
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { problems: { permission_groups: error.message } };
  }
  const gained = wanted.filter((name) => counterpartIn(before, name) === undefined);
  const kept = wanted
    .flatMap((name) => counterpartIn(before, name) ?? [])
    .filter((name) => !wanted.includes(name));
  return {
    add:
      gained.length > 0 ? { groupId: group.id, account, before, after: [...before, ...gained] } : undefined,
    notes: {
      [roleAmong(kept) ? 'role' : 'permission_groups']:
        kept.length > 0 && `Left as it is on the site: ${kept.join(' ')}`,
    },
  };
}

async function review({ db }: Reader, lines: MembershipLine[]): Promise<MembershipVerdict[]> {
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
    db,
    named.flatMap(({ group, account }) =>
      group && account ? [{ groupId: group.id, accountId: account.id }] : [],
    ),
  );
  const holdings = new Map(held.map(({ groupId, account, direct }) => [`${groupId}:${account.id}`, direct]));

  return named.map(({ line, group, account }) => {
    if (group && account) return judge(line, group, account, holdings.get(`${group.id}:${account.id}`) ?? []);
    return {
      problems: {
        group: !group && `No group has the ID ${quoted(line.group)}. Import the groups first.`,
        username: !account && noSuchAccount(line.username),
      },
    };
  });
}

/** Only for steps that take nothing away, as none of the cascades is run. */
export async function addMemberships(change: Change, steps: MembershipStep[]): Promise<void> {
  const gains = steps.map(({ groupId, account, before, after }) => ({
    groupId,
    accountId: account.id,
    gained: after.filter((name) => !before.includes(name)),
  }));
  await insertGains(change.db, gains, change.now);
  for (const step of steps) auditMembership(change, step, IMPORTED);
}

export const memberships: KindOfRecord<MembershipLine, MembershipStep> = {
  columns: () => COLUMNS,
  keys: ({ group, username }) => ({ username: `${username} in ${group}` }),
  review,
  add: addMemberships,
  async list(db, after, limit) {
    return (await membershipsAfter(db, after, limit)).map(({ groupId, account, direct }) => ({
      cells: {
        group: groupId,
        username: account.username,
        role: roleAmong(direct) ?? '',
        permission_groups: direct.slice(1).join(' '),
      },
      position: { groupId, accountId: account.id },
    }));
  },
};
