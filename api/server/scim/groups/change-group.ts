import * as v from 'valibot';
import { SITE_APPROVED } from '#model/groups/group-rules.ts';
import { shortLine } from '#model/text-rules.ts';
import { archiveGroup } from '#server/approvals/groups/archive-group.ts';
import { updateGroup } from '#server/changes/groups/change-group.ts';
import type { Change } from '#server/core/change.ts';
import type { Actor } from '#server/policy/actor.ts';
import { applyEdits } from '#server/scim/apply-edits.ts';
import { BY_FEED, noSuch, requirePermission } from '#server/scim/call.ts';
import type { Edit } from '#server/scim/edits.ts';
import { ScimRefusal } from '#server/scim/errors.ts';
import { newGroupId } from '#server/scim/new-names.ts';
import { MEMBERS } from '#server/scim/resource-types.ts';
import { checked, externalIdOf, type Json } from '#server/scim/values.ts';
import { groupById, saveGroup, type StoredGroup } from '#server/store/groups/groups.ts';
import { findArchivedGroup, findGroupRow, type GroupRow, saveFeedGroup } from '#server/store/scim/groups.ts';
import type { Db } from '#server/store/tables.ts';

const nameRule = v.pipe(shortLine, v.nonEmpty('This is required'));

export function attributesOf(row: GroupRow): Json {
  return { externalId: row.external_id ?? undefined, displayName: row.name };
}

function edited(before: Json, edits: Edit[]): { name: string; externalId: string | null } {
  const after = applyEdits(
    before,
    edits.filter(({ attribute }) => attribute !== MEMBERS),
  );
  return { name: checked('displayName', nameRule, after.displayName), externalId: externalIdOf(after) };
}

/** A feed finds a group by either, so it must not make two alike. */
async function refuseTaken(
  db: Db,
  attribute: 'displayName' | 'externalId',
  value: string,
  ownId?: string,
): Promise<void> {
  const holder = await findGroupRow(db, attribute, value);
  if (holder && holder.id !== ownId)
    throw new ScimRefusal(
      'uniqueness',
      `The ${attribute} ${value} already belongs to the group ${holder.id}.`,
    );
}

async function setExternalId(change: Change, groupId: string, externalId: string | null): Promise<void> {
  if (externalId !== null) {
    await refuseTaken(change.db, 'externalId', externalId);
    const archived = await findArchivedGroup(change.db, 'externalId', externalId);
    if (archived)
      throw new ScimRefusal(
        'uniqueness',
        `The externalId ${externalId} belongs to the group ${archived.id}, which is archived.`,
      );
  }
  await saveFeedGroup(change.db, { group_id: groupId, external_id: externalId, is_deleted: 0 });
  change.audit({ action: 'group.linked', group: groupId, details: { externalId } });
}

/** It has no admin, so its requests go to the site admins until they name one. */
export async function createFeedGroup(change: Change, edits: Edit[]): Promise<StoredGroup> {
  const { name, externalId } = edited({}, edits);
  await refuseTaken(change.db, 'displayName', name);
  const group: StoredGroup = {
    id: await newGroupId(change, name),
    name,
    description: name,
    domain: change.settings.GROUP_DOMAIN,
    open_access: false,
    visibility: SITE_APPROVED,
    memberConstraint: 'None',
    services: [],
    groups: [],
  };
  await saveGroup(change.db, group, change.now);
  change.audit({ action: 'group.created', group: group.id, details: { after: group, ...BY_FEED } });
  if (externalId !== null) await setExternalId(change, group.id, externalId);
  return group;
}

export async function updateFeedGroup(change: Change, row: GroupRow, edits: Edit[]): Promise<StoredGroup> {
  const { name, externalId } = edited(attributesOf(row), edits);
  const group = await groupById(change.db, row.id);
  if (name !== row.name) {
    await refuseTaken(change.db, 'displayName', name, row.id);
    await updateGroup(change, group, { ...group, name });
  }
  if (externalId !== row.external_id) await setExternalId(change, row.id, externalId);
  return group;
}

/** Archives the group, unless it is archived already. No feed sees it again, even if it is restored. */
export async function deleteFeedGroup(change: Change, actor: Actor, id: string): Promise<void> {
  const living = await findGroupRow(change.db, 'id', id);
  if (!living && !(await findArchivedGroup(change.db, 'id', id))) throw noSuch('group', id);
  requirePermission(actor, 'IMPORT_RECORDS', 'delete a group');
  await saveFeedGroup(change.db, { group_id: id, external_id: null, is_deleted: 1 });
  change.audit({ action: 'group.unlinked', group: id });
  if (living) await archiveGroup(change, id, 'A SCIM feed deleted the group.');
}
