import type { memberExportMap } from '#map/member-export.ts';
import { isRoleName } from '#model/groups/group-names.ts';
import { readPlace } from '#model/list-export.ts';
import { type CsvColumns, exportPart, ROWS_PER_PART } from '#server/handlers/export-part.ts';
import type { Handlers } from '#server/handlers/handler.ts';
import { type FoundMembership, searchMemberships } from '#server/store/groups/membership-search.ts';
import { permittedGroup } from './permitted-group.ts';

/** Only what the list of members shows, as a group's admin may see no more of a person. */
const COLUMNS: CsvColumns<FoundMembership> = {
  group: ({ group }) => group.id,
  username: ({ account }) => account.username,
  first_name: ({ account }) => account.first_name,
  last_name: ({ account }) => account.last_name,
  email: ({ account }) => (account.kind === 'person' ? account.email : ''),
  kind: ({ account }) => account.kind,
  status: ({ account }) => account.status,
  role: ({ role }) => role,
  permission_groups: ({ direct }) => direct.filter((name) => !isRoleName(name)).join(' '),
  ends_on: ({ ends_on }) => ends_on,
};

export const memberExportHandlers: Handlers<typeof memberExportMap> = {
  async exportMembers(call) {
    const { id, term, term_in, role } = call.input;
    const group = await permittedGroup(call, call.actor, id, 'VIEW_MEMBERSHIP');
    const after = readPlace(call.input.after);
    const search = { term, term_in, role, start_index: 0, max_results: ROWS_PER_PART };
    const { rows } = await searchMemberships(
      call,
      { groupId: group.id, requiresDod: group.memberConstraint === 'DoD', after },
      search,
    );
    // Each part, because a caller can start at any.
    await call.change(async (change, { actor }) => {
      await permittedGroup(change, actor, id, 'VIEW_MEMBERSHIP');
      change.audit({
        action: after ? 'members.export-continued' : 'members.exported',
        group: group.id,
        details: { filters: role === 'all' ? [] : [`role=${role}`], term, rows: rows.length },
      });
    });
    return exportPart(COLUMNS, rows, {
      isFirst: !after,
      placeOf: ({ place }) => place,
    });
  },
};
