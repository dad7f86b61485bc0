import { roleAmong } from '#model/groups/group-names.ts';
import { membershipsInForce } from '#server/store/access/groups.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import type { Moment } from '#server/store/tables.ts';

/** The ids of the groups in which the account holds the admin's role, even while it is locked. */
export async function groupsAdministeredBy(moment: Moment, accountId: number): Promise<string[]> {
  const memberships = await membershipsInForce(moment, SELECT.person(accountId));
  return memberships.filter(({ direct }) => roleAmong(direct) === 'admin').map(({ groupId }) => groupId);
}
