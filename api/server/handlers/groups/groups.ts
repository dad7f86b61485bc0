import type { groupsMap } from '#map/groups.ts';
import {
  constraintProblem,
  type GroupUpdate,
  isHidden,
  permissionGroupsProblem,
  visibilityOf,
  visibilityProblem,
} from '#model/groups/group-rules.ts';
import { editableDetails, type Group } from '#model/groups/groups.ts';
import { type Catalogue, findService } from '#model/services/services.ts';
import { fileRequest } from '#server/approvals/engine/file-request.ts';
import { subjectFields } from '#server/approvals/engine/subject.ts';
import { deletePermissionGroup, editGroup } from '#server/approvals/groups/edit-group.ts';
import { moveEndDates } from '#server/approvals/groups/move-end-dates.ts';
import { mergeEdit } from '#server/base/merge-edit.ts';
import { forbidden, invalidInput, notFound } from '#server/base/refusal.ts';
import { addPermissionGroup, hasCertificateAdmin } from '#server/changes/groups/change-group.ts';
import { presentAccountSummary } from '#server/handlers/accounts/present-account.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { type Actor, holds } from '#server/policy/actor.ts';
import { permissionsIn, seesHiddenGroups } from '#server/policy/groups.ts';
import { requestPathFor } from '#server/policy/requests.ts';
import { meetsConstraint } from '#server/store/access/dod-rule.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { groupStanding } from '#server/store/groups/group-standing.ts';
import { listGroups, type StoredGroup } from '#server/store/groups/groups.ts';
import { countByEnd } from '#server/store/groups/membership-ends.ts';
import { membersWithoutCertificate } from '#server/store/groups/membership-search.ts';
import { openListRequestsIn } from '#server/store/requests/group-requests.ts';
import type { Moment } from '#server/store/tables.ts';
import { permittedGroup, visibleGroup } from './permitted-group.ts';
import { changeWholeGroup, needing } from './whole-group.ts';

async function presentGroups(moment: Moment, actor: Actor, groups: StoredGroup[]): Promise<Group[]> {
  const standings = await groupStanding(
    moment,
    actor.id,
    groups.map(({ id }) => id),
  );
  return groups.map((group) => {
    const standing = standings.get(group.id);
    return {
      permissions: group.archived_at ? [] : permissionsIn(actor, group.id),
      is_member: standing?.joined === 1,
      has_pending_request: standing?.requested === 1,
      is_eligible: standing !== undefined && meetsConstraint(group, standing.method),
      has_admin: !group.archived_at && standing?.administered === 1,
      archived_at: null,
      ...group,
    };
  });
}

function chosenVisibility(actor: Actor, id: string, asked: string | undefined): string | undefined {
  if (asked === undefined || !holds(actor, 'HIDDEN_GROUP')) return undefined;
  const problem = visibilityProblem(id, asked);
  if (problem) throw invalidInput({ visibility: problem });
  return visibilityOf(id, isHidden(id, asked));
}

/** A program may send the whole list of permission groups back, so those that exist are passed over. */
function updated(site: Catalogue, actor: Actor, group: StoredGroup, update: GroupUpdate): StoredGroup {
  const added = update.groups.filter((name) => !group.groups.includes(name));
  const stored = editableDetails(group);
  const edited = mergeEdit(stored, update.expected, {
    name: update.name,
    description: update.description,
    open_access: update.open_access ?? stored.open_access,
    memberConstraint: update.memberConstraint ?? stored.memberConstraint,
    visibility: chosenVisibility(actor, group.id, update.visibility) ?? stored.visibility,
    max_membership_days: update.max_membership_days ?? stored.max_membership_days,
  });
  const after = {
    ...group,
    ...edited,
    services: [
      ...new Set([...group.services, ...update.services.filter((id) => findService(site, id)?.is_offered)]),
    ],
    groups: [...group.groups, ...added],
    max_membership_days: edited.max_membership_days || undefined,
  };
  const groups = permissionGroupsProblem(group.id, added, group.groups, site);
  const memberConstraint = constraintProblem(after);
  if (groups || memberConstraint)
    throw invalidInput({ ...(groups && { groups }), ...(memberConstraint && { memberConstraint }) });
  return after;
}

export const groupsHandlers: Handlers<typeof groupsMap> = {
  async listGroups(call) {
    const { actor, input } = call;
    const archived = input.show === 'archived';
    if (archived && !seesHiddenGroups(actor)) throw forbidden();
    const filter = {
      archived,
      accountId: actor.id,
      seesHidden: seesHiddenGroups(actor),
      onlyJoinable: input.show === 'joinable',
      offering: input.service,
    };
    const page = await listGroups(call, filter, input);
    return { ...page, rows: await presentGroups(call, actor, page.rows) };
  },

  async getGroup(call) {
    const { actor, input } = call;
    const [group] = await presentGroups(call, actor, [await visibleGroup(call, actor, input.id)]);
    if (!group) throw notFound();
    return group;
  },

  requestGroup: ({ input: { reason, ...asked }, change: open }) =>
    open(async (change, { actor }) => {
      const id = asked.user_group;
      await fileRequest(change, {
        ...subjectFields(await accountById(change.db, actor.id)),
        kind: 'usergroup',
        subject_key: id.toLowerCase(),
        claim_key: null,
        group_id: null,
        reason,
        payload: {
          ...asked,
          domain: change.settings.GROUP_DOMAIN,
          open_access: asked.open_access ?? false,
          memberConstraint: asked.memberConstraint ?? 'None',
          visibility: chosenVisibility(actor, id, asked.visibility) ?? visibilityOf(id, false),
          services: [...new Set(asked.services)],
          max_membership_days: asked.max_membership_days || undefined,
        },
      });
      return OK;
    }),

  async updateGroup(call) {
    const { input } = call;
    await changeWholeGroup(call, needing('EDIT_USER_GROUP', input.id), (change, before, actor) =>
      editGroup(change, before, updated(change.site, actor, before, input)),
    );
    return OK;
  },

  async listDodRemovals(call) {
    const { actor, input } = call;
    const { id } = await permittedGroup(call, actor, input.id, 'EDIT_USER_GROUP');
    const page = await membersWithoutCertificate(call, id, input);
    return {
      ...page,
      rows: page.rows.map((account) => presentAccountSummary(account, call.now)),
      an_admin_stays: await hasCertificateAdmin(call, id),
    };
  },

  async listEndDates(call) {
    const { id } = await permittedGroup(call, call.actor, call.input.id, 'VIEW_MEMBERSHIP');
    return { rows: await countByEnd(call, id) };
  },

  async moveEndDates(call) {
    const { input } = call;
    const moved = await changeWholeGroup(
      call,
      needing('ADJUDICATE_MEMBERSHIP_REQUEST', input.id),
      (change, group) => moveEndDates(change, group, input),
    );
    return { ...OK, moved };
  },

  async listPendingLists(call) {
    const { db, actor, input } = call;
    const { id: groupId } = await permittedGroup(call, actor, input.id, 'VIEW_MEMBERSHIP');
    return {
      rows: (await openListRequestsIn(db, groupId)).map((request) => ({
        id: request.id,
        list_id: request.payload.list_id,
        username: request.username,
        created: request.created_at,
        path: requestPathFor(actor, request),
      })),
    };
  },

  async addPermissionGroup(call) {
    const { id, name } = call.input;
    await changeWholeGroup(call, needing('EDIT_USER_GROUP_PERMISSION', id), (change, group) =>
      addPermissionGroup(change, group, name),
    );
    return OK;
  },

  async deletePermissionGroup(call) {
    const { id, name } = call.input;
    await changeWholeGroup(call, needing('EDIT_USER_GROUP_PERMISSION', id), (change, group) =>
      deletePermissionGroup(change, group, name),
    );
    return OK;
  },
};
