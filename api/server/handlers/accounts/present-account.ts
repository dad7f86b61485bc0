import type { Account, AccountSummary, ContactDetails } from '#model/accounts/account.ts';
import { unlockObstacle } from '#server/approvals/accounts/unlock-account.ts';
import { notFound } from '#server/base/refusal.ts';
import { standingOf } from '#server/changes/accounts/standing.ts';
import { actionsOn, obstacleTo } from '#server/policy/accounts.ts';
import { type Actor, holds } from '#server/policy/actor.ts';
import { asOf, hasAccountEnded, statusAt } from '#server/store/access/account-end.ts';
import type { AccountSummaryRow } from '#server/store/accounts/accounts.ts';
import { findProfile } from '#server/store/accounts/profile.ts';
import { rolesOf } from '#server/store/accounts/roles.ts';
import { certificateOf } from '#server/store/sign-in/certificates.ts';
import type { Moment } from '#server/store/tables.ts';

export function presentAccountSummary(account: AccountSummaryRow, now: Date): AccountSummary {
  const status = statusAt(account, now);
  return {
    id: account.id,
    username: account.username,
    first_name: account.first_name,
    last_name: account.last_name,
    email: account.email,
    status,
    active: status === 'active',
    closed: status === 'closed',
    authenticationType: account.authentication_type,
    authentication: [account.authentication_type],
    is_service_account: account.kind === 'service',
    is_erased: account.erased_at !== null,
  };
}

/** For the owner and for staff. The history holds the staff's notes, so the owner gets none of it. */
export async function presentAccount({ db, now }: Moment, viewer: Actor, username: string): Promise<Account> {
  const profile = await findProfile(db, username, holds(viewer, 'VIEW_ACCOUNT'));
  if (!profile) throw notFound();
  const { account, history } = profile;
  const roles = viewer.id === account.id ? [...viewer.roles] : await rolesOf(db, account.id);
  const standing = await standingOf(db, asOf(account, now), roles);
  const unlock_obstacle = await unlockObstacle({ db, now }, account);
  return Object.assign(
    presentAccountSummary(account, now),
    JSON.parse(account.contact_details) as ContactDetails,
    {
      reason: account.reason,
      sponsor: account.sponsor,
      certificate:
        account.authentication_type === 'certificate'
          ? ((await certificateOf(db, account.id)) ?? null)
          : null,
      roles,
      actions: actionsOn(standing, viewer).filter((action) => action !== 'unlock' || !unlock_obstacle),
      unlock_obstacle,
      ends_on: account.ends_on,
      has_ended: hasAccountEnded(account, now),
      may_set_end: viewer.id !== account.id && !obstacleTo('set-end', viewer.roles, standing),
      renewal_due: account.renewal_due_at,
      last_authenticated: account.last_authenticated_at,
      created: account.created_at,
      updated: account.updated_at,
      updates: history.map((update) => ({
        id: update.id,
        comment: update.comment,
        created: update.created_at,
        username: update.author,
        active: update.account_status === 'active',
      })),
    },
  );
}
