import { fullName } from '#model/accounts/person-fields.ts';
import type { Reader } from '#server/core/change.ts';
import { inTurn } from '#server/core/in-turn.ts';
import { type Actor, holds } from '#server/policy/actor.ts';
import {
  type Collection,
  locationOf,
  metaOf,
  noSuch,
  requirePermission,
  type ScimAnswer,
  type ScimCall,
} from '#server/scim/call.ts';
import { type Edit, editsOfPatch, editsOfResource } from '#server/scim/edits.ts';
import { pageOf, searchOf } from '#server/scim/lists.ts';
import { GROUP, GROUP_SCHEMA, MEMBERS } from '#server/scim/resource-types.ts';
import { selected, type Selection, selectionOf, wants } from '#server/scim/selection.ts';
import type { Json } from '#server/scim/values.ts';
import { groupById } from '#server/store/groups/groups.ts';
import {
  countGroups,
  findGroupRow,
  GROUP_FIELDS,
  type GroupRow,
  listGroups,
  memberFields,
  membersOf,
} from '#server/store/scim/groups.ts';
import { attributesOf, createFeedGroup, deleteFeedGroup, updateFeedGroup } from './change-group.ts';
import { changeMembers } from './change-members.ts';
import { type MemberEdits, sumOfMemberEdits } from './member-edits.ts';
import { inParts, namesCrowd } from './member-parts.ts';

const seesMembers = ({ actor }: ScimCall): boolean => holds(actor, 'VIEW_MEMBERSHIP');

async function groupWithId({ db }: Reader, id: string): Promise<GroupRow> {
  const row = await findGroupRow(db, 'id', id);
  if (!row) throw noSuch('group', id);
  return row;
}

/** The members are read only if they are wanted. */
async function present(call: ScimCall, row: GroupRow, selection: Selection): Promise<Json> {
  const members =
    seesMembers(call) && wants(selection, 'members') ? await membersOf(call, row.id) : undefined;
  const resource = {
    schemas: [GROUP_SCHEMA],
    id: row.id,
    ...attributesOf(row),
    members: members?.map((member) => ({ value: member.public_id, display: fullName(member), type: 'User' })),
    meta: metaOf(call, GROUP, row.id, row),
  };
  return selected(resource, selection);
}

/** After a write it is called once the change has ended, so that no other change waits while the members are read. */
async function read(call: ScimCall, id: string, selection: Selection): Promise<ScimAnswer> {
  return { status: 200, body: await present(call, await groupWithId(call, id), selection) };
}

function requireRightToCreate(actor: Actor): void {
  requirePermission(actor, 'IMPORT_RECORDS', 'create a group');
}

function requireRightToChange(actor: Actor): void {
  requirePermission(actor, 'EDIT_USER_GROUP', 'change a group');
  requirePermission(actor, 'ADJUDICATE_MEMBERSHIP_REQUEST', "change a group's members");
}

/** Without a row, it makes the group. Its own attributes change together with the first part of its members. */
async function writeInParts(
  call: ScimCall,
  { edits, members, row }: { edits: Edit[]; members: MemberEdits; row?: GroupRow },
  keepTurn?: () => Promise<void>,
): Promise<string> {
  const requireRight = row ? requireRightToChange : requireRightToCreate;
  const [first, ...rest] = await inParts(call, members, row && (await groupById(call.db, row.id)));
  const written = await call.change(async (change, actor) => {
    requireRight(actor);
    const group = await (row
      ? updateFeedGroup(change, await groupWithId(change, row.id), edits)
      : createFeedGroup(change, edits));
    if (first) await changeMembers(change, { actor, group }, first);
    return group.id;
  });
  for (const part of rest) {
    await keepTurn?.();
    await call.batch(async (change, actor) => {
      requireRight(actor);
      const group = await groupById(change.db, (await groupWithId(change, written)).id);
      await changeMembers(change, { actor, group }, part);
    });
  }
  return written;
}

const memberEditsAmong = (edits: Edit[]): MemberEdits =>
  sumOfMemberEdits(edits.filter(({ attribute }) => attribute === MEMBERS));

function create(call: ScimCall, edits: Edit[]): Promise<string> {
  requireRightToCreate(call.actor);
  return writeInParts(call, { edits, members: memberEditsAmong(edits) });
}

/** Whole lists and long ones take turns, or the group could be left with a mixture that neither asked for. */
async function update(call: ScimCall, id: string, edits: Edit[]): Promise<string> {
  const row = await groupWithId(call, id);
  requireRightToChange(call.actor);
  const members = memberEditsAmong(edits);
  const write = (keepTurn?: () => Promise<void>): Promise<string> =>
    writeInParts(call, { edits, members, row }, keepTurn);
  return members.replacesAll || namesCrowd(members)
    ? inTurn(call, `the members of ${row.id}`, write)
    : write();
}

export const groups: Collection = {
  async list(call) {
    const selection = selectionOf(call, GROUP);
    const search = searchOf(call, GROUP, {
      ...GROUP_FIELDS,
      ...(seesMembers(call) && memberFields(call.now)),
    });
    const resources: Json[] = [];
    for (const row of await listGroups(call.db, search.condition, search))
      resources.push(await present(call, row, selection));
    return pageOf(call.db, search, resources, countGroups);
  },

  async create(call) {
    const selection = selectionOf(call, GROUP);
    const edits = editsOfResource(GROUP, call.body, 'displayName');
    const id = await create(call, edits);
    return { ...(await read(call, id, selection)), status: 201, location: locationOf(call, 'Groups', id) };
  },

  read: (call, id) => read(call, id, selectionOf(call, GROUP)),

  async replace(call, id) {
    const selection = selectionOf(call, GROUP);
    await update(call, id, editsOfResource(GROUP, call.body, 'displayName'));
    return read(call, id, selection);
  },

  /** The group comes back only to a caller who names attributes, as it may have many thousands of members. */
  async patch(call, id) {
    const selection = selectionOf(call, GROUP);
    await update(call, id, editsOfPatch(GROUP, call.body));
    return selection.paths.length === 0 ? { status: 204 } : read(call, id, selection);
  },

  delete: (call, id) =>
    call.change(async (change, actor) => {
      await deleteFeedGroup(change, actor, id);
      return { status: 204 };
    }),
};
