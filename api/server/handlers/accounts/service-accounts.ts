import type { serviceAccountsMap } from '#map/service-accounts.ts';
import { RENEWAL_REASON } from '#model/accounts/renewal.ts';
import type { ServiceAccount } from '#model/accounts/service-accounts.ts';
import { closeAccount } from '#server/approvals/accounts/close-account.ts';
import { unlockObstacle } from '#server/approvals/accounts/unlock-account.ts';
import { fileRequest } from '#server/approvals/engine/file-request.ts';
import { subjectFields } from '#server/approvals/engine/subject.ts';
import { mergeEdit } from '#server/base/merge-edit.ts';
import { notFound } from '#server/base/refusal.ts';
import { renewAccount } from '#server/changes/accounts/renewal.ts';
import {
  createSiteServiceAccount,
  detailsOf,
  updateServiceAccount,
} from '#server/changes/accounts/service-accounts.ts';
import { permittedGroup } from '#server/handlers/groups/permitted-group.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { holds } from '#server/policy/actor.ts';
import { isRenewalDue } from '#server/policy/renewal.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { ownersToTell, owns } from '#server/store/access/owners.ts';
import { accountById, type AccountRow } from '#server/store/accounts/accounts.ts';
import { rolesOf } from '#server/store/accounts/roles.ts';
import { pageOfServiceAccounts } from '#server/store/accounts/service-accounts.ts';
import { mapPage } from '#server/store/db/search.ts';
import { namedAccount } from './named-account.ts';
import { ownedAccount } from './owned-account.ts';

function presentServiceAccount(account: AccountRow, now: Date): ServiceAccount {
  return {
    id: account.id,
    username: account.username,
    ...detailsOf(account),
    status: statusAt(account, now),
    user_group: account.owner_group,
    renewal_due: account.renewal_due_at,
    created: account.created_at,
  };
}

export const serviceAccountsHandlers: Handlers<typeof serviceAccountsMap> = {
  async listServiceAccounts(call) {
    const { actor, input } = call;
    const group = input.user_group ? await permittedGroup(call, actor, input.user_group) : undefined;
    const filter = { groupId: group?.id, ownerId: holds(actor, 'VIEW_ACCOUNT') ? undefined : actor.id };
    return mapPage(await pageOfServiceAccounts(call, filter, input), (account) =>
      presentServiceAccount(account, call.now),
    );
  },

  async getServiceAccount(call) {
    const account = await namedAccount(call.db, call.input.username);
    if (account.kind !== 'service') throw notFound();
    return {
      ...presentServiceAccount(account, call.now),
      roles: await rolesOf(call.db, account.id),
      owners: (await ownersToTell(call, account)).map(({ username }) => username),
      is_owner: await owns(call, call.actor.id, account.username),
      is_renewal_due: isRenewalDue(account, call.now),
      unlock_obstacle: await unlockObstacle(call, account),
    };
  },

  requestServiceAccount: ({ input: { user_group, service_account, name, reason }, change: open }) =>
    open(async (change, { actor }) => {
      const group = await permittedGroup(change, actor, user_group, 'SUBMIT_SERVICE_ACCOUNT_REQUEST');
      await fileRequest(change, {
        ...subjectFields(await accountById(change.db, actor.id)),
        kind: 'serviceaccount',
        subject_key: service_account,
        claim_key: null,
        // Staff decide it, not the group's admins.
        group_id: null,
        reason,
        payload: { user_group: group.id, service_account, name },
      });
      return OK;
    }),

  createSiteServiceAccount: ({ input, change: open }) =>
    open(async (change) => {
      await createSiteServiceAccount(change, input);
      return OK;
    }),

  updateServiceAccount: ({ input: { username, expected, ...details }, change: open }) =>
    open(async (change, { actor }) => {
      const account = await ownedAccount(change, actor, username);
      await updateServiceAccount(change, account, mergeEdit(detailsOf(account), expected, details));
      return OK;
    }),

  renewServiceAccount: ({ input, change: open }) =>
    open(async (change, { actor }) => {
      await renewAccount(
        change,
        await ownedAccount(change, actor, input.username),
        input.reason || RENEWAL_REASON,
      );
      return OK;
    }),

  closeServiceAccount: ({ input, change: open }) =>
    open(async (change, { actor }) => {
      await closeAccount(change, await ownedAccount(change, actor, input.username), input.reason);
      return OK;
    }),
};
