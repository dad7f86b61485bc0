import type { SiteRole } from '#model/accounts/permissions.ts';
import type { Subject } from '#server/policy/accounts.ts';
import type { ProfileRow } from '#server/store/accounts/profile.ts';
import { rolesOf } from '#server/store/accounts/roles.ts';
import { recordsAbout } from '#server/store/audit/audit-search.ts';
import { hasArchiveLock } from '#server/store/groups/archiving.ts';
import { wasDeactivatedByFeed } from '#server/store/scim/deactivations.ts';
import type { Db } from '#server/store/tables.ts';

/** What decides who may administer the account. */
export async function standingOf(
  db: Db,
  { id, username, status, kind, owner_group, erased_at }: ProfileRow,
  knownRoles?: readonly SiteRole[],
): Promise<Subject> {
  const roles = knownRoles ?? (await rolesOf(db, id));
  const isLockedStaff = status === 'locked' && roles.length > 0;
  const locks = isLockedStaff ? await recordsAbout(db, username, ['account.locked']) : [];
  const owner = owner_group === null ? 'site' : 'group';
  return {
    status,
    isErased: erased_at !== null,
    roles,
    ownedBy: kind === 'service' ? owner : undefined,
    isLockedBySiteAdmin: Boolean(locks.at(-1)?.actor),
    hasProvisionalLock:
      status === 'locked' && (await (kind === 'service' ? hasArchiveLock : wasDeactivatedByFeed)(db, id)),
  };
}
