import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { archivingMap } from '#map/archiving.ts';
import { fullName } from '#model/accounts/person-fields.ts';
import { supportedServices } from '#model/configuration.ts';
import type { GroupPreview } from '#model/groups/archiving.ts';
import { namesInSlot } from '#model/groups/group-names.ts';
import type { PageQuery } from '#model/paging.ts';
import type { Service } from '#model/services/services.ts';
import {
  activeServiceAccountsOf,
  archiveGroup,
  removeGroupService,
  restoreGroup,
} from '#server/approvals/groups/archive-group.ts';
import { conflict } from '#server/base/refusal.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import type { Actor } from '#server/policy/actor.ts';
import { hasAccountEnded } from '#server/store/access/account-end.ts';
import {
  countRelyingOn,
  countStakeholders,
  hasActiveAdminAtStake,
  pageOfStakeholders,
  type Stake,
} from '#server/store/access/stakes.ts';
import { lockedByArchive } from '#server/store/groups/archiving.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import { listIds } from '#server/store/lists/mailing-lists.ts';
import { openMembershipRequestsIn, openStaffRequestsAbout } from '#server/store/requests/group-requests.ts';
import { countOpenRequests } from '#server/store/requests/request-lists.ts';
import type { Moment } from '#server/store/tables.ts';
import { permittedGroup, visibleGroup } from './permitted-group.ts';
import { changeWholeGroup, needing } from './whole-group.ts';

async function archivedGroup(moment: Moment, actor: Actor, id: string): Promise<StoredGroup> {
  const group = await visibleGroup(moment, actor, id);
  if (!group.archived_at) throw conflict(`The group ${group.id} is not archived.`);
  return group;
}

function offeredService(group: StoredGroup, typed: string): Service {
  const service = group.services.find((each) => each === typed.toLowerCase());
  if (!service) throw conflict(`The group ${group.id} does not offer ${typed}.`);
  return service;
}

/** With what concerns the members filled in. */
async function previewOf(moment: Moment, stake: Stake, page: PageQuery): Promise<GroupPreview> {
  const offered = {
    ...stake,
    services: stake.services.filter((id) => supportedServices(moment.site).includes(id)),
  };
  const services: GroupPreview['services'] = [];
  for (const service of offered.services) {
    services.push({ service, members: await countRelyingOn(moment, stake.groupId, service) });
    await letOthersRun();
  }
  const { rows, has_more_results } = await pageOfStakeholders(moment, offered, page);
  return {
    total: await countStakeholders(moment, offered),
    rows: rows.map((person) => ({ ...person, name: fullName(person) })),
    has_more_results,
    services,
    lists: [],
    service_accounts: [],
    requests: 0,
  };
}

async function previewOfGroup(
  moment: Moment,
  { id, services }: StoredGroup,
  page: PageQuery,
): Promise<GroupPreview> {
  return {
    ...(await previewOf(moment, { groupId: id, services }, page)),
    lists: await listIds(moment.db, { group_id: id }),
  };
}

export const archivingHandlers: Handlers<typeof archivingMap> = {
  async previewArchive(call) {
    const { db, actor, input } = call;
    const group = await permittedGroup(call, actor, input.id, 'EDIT_USER_GROUP');
    return {
      ...(await previewOfGroup(call, group, input)),
      service_accounts: (await activeServiceAccountsOf(call, group.id)).map(({ username }) => username),
      requests:
        (await openStaffRequestsAbout(db, group.id)).length +
        (await countOpenRequests(db, { kind: 'membership', groupId: group.id })),
    };
  },

  archiveGroup: ({ input, change: open }) =>
    open(async (change, { actor }) => {
      const { id } = await permittedGroup(change, actor, input.id, 'EDIT_USER_GROUP');
      await archiveGroup(change, id, input.comment);
      return OK;
    }),

  async previewRestore(call) {
    const { db, actor, input } = call;
    const group = await archivedGroup(call, actor, input.id);
    return {
      ...(await previewOfGroup(call, group, input)),
      service_accounts: (await lockedByArchive(db, group.id))
        .filter((account) => !hasAccountEnded(account, call.now))
        .map(({ username }) => username),
      has_admin: await hasActiveAdminAtStake(call, group.id),
    };
  },

  async restoreGroup(call) {
    const { id, comment } = call.input;
    await changeWholeGroup(
      call,
      (change, actor) => archivedGroup(change, actor, id),
      (change, group) => restoreGroup(change, group.id, comment),
    );
    return OK;
  },

  async previewServiceRemoval(call) {
    const { actor, input, site } = call;
    const group = await permittedGroup(call, actor, input.id, 'EDIT_USER_GROUP');
    const service = offeredService(group, input.service);
    const stake = { groupId: group.id, services: [service], levels: namesInSlot(group.id, service, site) };
    const requests = await openMembershipRequestsIn(call.db, group.id);
    return {
      ...(await previewOf(call, stake, input)),
      requests: requests.filter(({ payload }) => payload.join.some((name) => stake.levels.includes(name)))
        .length,
    };
  },

  async removeGroupService(call) {
    const { id, service } = call.input;
    await changeWholeGroup(call, needing('EDIT_USER_GROUP', id), (change, group) =>
      removeGroupService(change, group.id, offeredService(group, service)),
    );
    return OK;
  },
};
