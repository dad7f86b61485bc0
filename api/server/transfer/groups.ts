import * as v from 'valibot';
import { type Configuration, supportedServices } from '#model/configuration.ts';
import { groupName } from '#model/groups/group-names.ts';
import {
  constraintProblem,
  isHidden,
  newGroupSchema,
  permissionGroupsProblem,
  visibilityOf,
} from '#model/groups/group-rules.ts';
import { archivedMessage, type MemberConstraint } from '#model/groups/groups.ts';
import { latestEnd, longestDurationField } from '#model/groups/membership-end.ts';
import { inCatalogueOrder } from '#model/services/built-in.ts';
import type { Service } from '#model/services/services.ts';
import { optionalLine } from '#model/text-rules.ts';
import { addMemberships } from '#server/changes/groups/add-memberships.ts';
import { whyIneligible } from '#server/changes/groups/change-membership.ts';
import type { Change, Reader } from '#server/core/change.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import { claimsOnGroupIds } from '#server/store/site/claims.ts';
import {
  accountsByUsername,
  adminMembershipsIn,
  groupsAfter,
  groupsByKey,
} from '#server/store/transfer/bulk-reads.ts';
import { insertGroups } from '#server/store/transfer/bulk-writes.ts';
import {
  type Columns,
  converted,
  listOf,
  NO,
  oneOf,
  orBlank,
  plainWholeNumber,
  quoted,
  spelling,
  YES,
  yesOrNo,
} from './columns.ts';
import { type Cells, differences, IMPORTED, type KindOfRecord, type Verdict } from './kind.ts';
import { knownPerson, noSuchAccount, serviceAccountProblem, usernamesOf } from './people.ts';

interface GroupLine {
  id: string;
  name: string;
  description: string;
  admins: string[];
  services: Service[];
  permission_groups: string[];
  open_access: 'yes' | 'no' | '';
  hidden: 'yes' | 'no' | '';
  member_constraint: MemberConstraint | '';
  domain: string;
  max_membership_days: number | '';
}

interface NewGroup {
  group: StoredGroup;
  admins: AccountRow[];
}

/** An id means that service. Any other spelling of an id or a name must fit one service only. */
function serviceNamed({ services }: Configuration): v.GenericSchema<string, Service> {
  const ids = services.map(({ id }) => id);
  return v.pipe(
    v.string(),
    v.rawTransform(({ dataset: { value: cell }, addIssue, NEVER }) => {
      if (ids.includes(cell.toLowerCase())) return cell.toLowerCase();
      const fitting = services
        .filter(({ id, label }) => [id, label].map(spelling).includes(spelling(cell)))
        .map(({ id }) => id);
      const [only, ...others] = fitting;
      if (only && others.length === 0) return only;
      const problem = only ? `could be any of: ${fitting.join(', ')}` : `is none of: ${ids.join(', ')}`;
      addIssue({ message: `${quoted(cell)} ${problem}` });
      return NEVER;
    }),
  );
}

function columns(site: Configuration): Columns<GroupLine> {
  const { user_group, name, description } = newGroupSchema(site).entries;
  return {
    id: { required: true, also: 'group,group id,user group,key', rule: user_group },
    name: { required: true, also: 'group name,display name,title', rule: name },
    description: { also: 'group description', rule: orBlank(description) },
    admins: {
      required: true,
      also: 'admin,group admin,group admins,administrator,administrators,owner,owners',
      rule: listOf(knownPerson),
    },
    services: { also: 'service', rule: listOf(serviceNamed(site)) },
    permission_groups: { also: 'groups,additional groups', rule: listOf(v.string()) },
    open_access: { also: 'open', rule: orBlank(yesOrNo) },
    hidden: { also: 'is hidden,private', rule: orBlank(yesOrNo) },
    member_constraint: {
      also: 'constraint,dod',
      rule: orBlank(oneOf({ None: NO, DoD: YES })),
    },
    domain: { rule: optionalLine() },
    max_membership_days: {
      also: 'longest duration',
      rule: converted(plainWholeNumber, longestDurationField),
    },
  };
}

function cellsOf(line: GroupLine): Cells<GroupLine> {
  const listed = (names: string[]): string => names.toSorted().join(' ');
  return {
    ...line,
    max_membership_days: String(line.max_membership_days),
    admins: listed(line.admins),
    services: listed(line.services),
    permission_groups: listed(line.permission_groups),
  };
}

/** Each group as a row of a file, by its id in lower case. */
async function linesOf(reader: Reader, stored: StoredGroup[]): Promise<Map<string, GroupLine>> {
  const admins = new Map(stored.map(({ id }): [string, string[]] => [id, []]));
  for (const { groupId, account } of await adminMembershipsIn(reader, [...admins.keys()]))
    admins.get(groupId)?.push(account.username);
  const lines = stored.map(({ id, name, description, domain, services, ...group }): GroupLine => ({
    id,
    name,
    description,
    domain,
    services,
    admins: admins.get(id) ?? [],
    permission_groups: group.groups,
    open_access: group.open_access ? 'yes' : 'no',
    hidden: isHidden(id, group.visibility) ? 'yes' : 'no',
    member_constraint: group.memberConstraint,
    max_membership_days: group.max_membership_days ?? '',
  }));
  return new Map(lines.map((line) => [line.id.toLowerCase(), line]));
}

function groupOf(line: GroupLine, { settings }: Reader): StoredGroup {
  const { id, name } = line;
  return {
    id,
    name,
    description: line.description || name,
    domain: line.domain || settings.GROUP_DOMAIN,
    open_access: line.open_access === 'yes',
    visibility: visibilityOf(id, line.hidden === 'yes'),
    memberConstraint: line.member_constraint || 'None',
    services: inCatalogueOrder(line.services),
    groups: line.permission_groups,
    max_membership_days: line.max_membership_days || undefined,
  };
}

function adminsProblem(
  group: StoredGroup,
  usernames: string[],
  known: Map<string, AccountRow>,
): string | false {
  for (const username of usernames) {
    const account = known.get(username);
    const problem = account
      ? serviceAccountProblem(account) || whyIneligible(group, account)
      : noSuchAccount(username);
    if (problem) return problem;
  }
  return false;
}

async function review(reader: Reader, lines: GroupLine[]): Promise<Verdict<GroupLine, NewGroup>[]> {
  const { db, site } = reader;
  const keys = lines.map(({ id }) => id.toLowerCase());
  const stored = await groupsByKey(db, keys);
  const existing = await linesOf(reader, [...stored.values()]);
  const claims = await claimsOnGroupIds(db, keys);
  const known = await accountsByUsername(
    db,
    lines.flatMap(({ admins }) => admins),
  );
  const offered = supportedServices(site);

  return lines.map((line) => {
    const onSite = existing.get(line.id.toLowerCase());
    if (onSite && stored.get(line.id.toLowerCase())?.archived_at)
      return { problems: { id: archivedMessage(onSite.id) } };
    // With another name it may be another group, whose access the next file would give to this one's members.
    if (onSite && onSite.name.normalize() !== line.name) {
      return { problems: { id: `${onSite.id} already belongs to a group with the name ${onSite.name}.` } };
    }
    if (onSite) return { notes: differences<GroupLine>(cellsOf(line), cellsOf(onSite)) };
    const group = groupOf(line, reader);
    const absent = line.services.find((service) => !offered.includes(service));
    const admins = line.admins.flatMap((username) => known.get(username) ?? []);
    return {
      add: { group, admins },
      // A lock or a close can leave a group so, and its export has to open.
      notes: {
        admins:
          !admins.some(({ status }) => status === 'active') &&
          'The group has no active admin. Until it has one, its requests go to the site admins.',
      },
      problems: {
        id:
          claims.has(line.id.toLowerCase()) &&
          'An open request has asked for this ID. Decide that request first.',
        admins: adminsProblem(group, line.admins, known),
        services: absent !== undefined && `This site does not offer ${absent}.`,
        permission_groups: permissionGroupsProblem(group.id, group.groups, [], site),
        member_constraint: constraintProblem(group),
      },
    };
  });
}

async function add(change: Change, additions: NewGroup[]): Promise<void> {
  await insertGroups(
    change.db,
    additions.map(({ group }) => group),
    change.now,
  );
  for (const { group } of additions) {
    change.audit({ action: 'group.created', group: group.id, details: { after: group, ...IMPORTED } });
  }
  await addMemberships(
    change,
    additions.flatMap(({ group, admins }) =>
      admins.map((account) => ({
        groupId: group.id,
        account,
        before: [],
        after: [groupName(group.id, 'admin')],
        end: latestEnd(group, change.now),
      })),
    ),
    IMPORTED,
  );
}

export const groups: KindOfRecord<GroupLine, NewGroup> = {
  columns,
  keys: ({ id }) => ({ id: id.toLowerCase() }),
  async identify(db, lines) {
    const usernameOf = await usernamesOf(
      db,
      lines.flatMap(({ admins }) => admins),
    );
    return lines.map((line) => ({ ...line, admins: [...new Set(line.admins.map(usernameOf))] }));
  },
  review,
  traits: ({ group }) => [
    isHidden(group.id, group.visibility) ? 'hidden' : 'visible to all',
    group.open_access && 'with open access',
    group.memberConstraint === 'DoD' && 'for DoD members only',
  ],
  add,
  async list(reader, after, limit) {
    const lines = await linesOf(reader, await groupsAfter(reader.db, after.groupId, limit));
    return [...lines.values()].map((line) => ({
      cells: cellsOf(line),
      position: { groupId: line.id, accountId: 0 },
    }));
  },
};
