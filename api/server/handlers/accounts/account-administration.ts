import type { accountAdministrationMap } from '#map/account-administration.ts';
import type { StaffAction } from '#model/accounts/account.ts';
import type { NameCorrection } from '#model/accounts/profile.ts';
import { closeAccount } from '#server/approvals/accounts/close-account.ts';
import { unlockAccount } from '#server/approvals/accounts/unlock-account.ts';
import type { CallBase } from '#server/auth/call.ts';
import { mergeEdit } from '#server/base/merge-edit.ts';
import { conflict } from '#server/base/refusal.ts';
import { recordAccountEvent } from '#server/changes/accounts/account-history.ts';
import { addPerson } from '#server/changes/accounts/add-person.ts';
import { correctName } from '#server/changes/accounts/edit-account.ts';
import { setEndDate } from '#server/changes/accounts/end-date.ts';
import { lockAccount } from '#server/changes/accounts/lock-account.ts';
import { setSiteRole } from '#server/changes/accounts/site-roles.ts';
import type { Change } from '#server/core/change.ts';
import { enforceRateLimit } from '#server/core/rate-limit.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import type { Actor } from '#server/policy/actor.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { administeredAccount } from './named-account.ts';

const ENROLMENT_MAILS_PER_ACCOUNT = 3;

function administer<Input extends { username: string }>(
  action: StaffAction,
  work: (change: Change, account: AccountRow, input: Input) => Promise<void>,
): (call: CallBase<Input, { actor: Actor }>) => Promise<typeof OK> {
  return ({ input, change: open }) =>
    open(async (change, { actor }) => {
      await work(change, await administeredAccount(change, actor, input.username, action), input);
      return OK;
    });
}

export const accountAdministrationHandlers: Handlers<typeof accountAdministrationMap> = {
  addPerson: ({ input, change: open }) =>
    open(async (change) => ({ ...OK, username: (await addPerson(change, input)).username })),

  lockAccount: administer('lock', (change, account, { comment }) => lockAccount(change, account, comment)),

  unlockAccount: administer('unlock', (change, account, { comment, expected_updated }) => {
    // The lock may be a newer one, with a reason that the caller has not seen.
    if (expected_updated && expected_updated !== account.updated_at)
      throw conflict(
        `${account.username} was not unlocked, as the account has changed meanwhile. Read its history first.`,
      );
    return unlockAccount(change, account, comment);
  }),

  closeAccount: administer('close', (change, account, { reason }) => closeAccount(change, account, reason)),

  setAccountEnd: administer('set-end', (change, account, { ends_on, expected }) => {
    const merged = mergeEdit({ ends_on: account.ends_on ?? '' }, expected, { ends_on });
    return setEndDate(change, account, merged.ends_on || null);
  }),

  correctName: administer('correct-name', (change, account, { first_name, last_name, expected }) =>
    correctName(change, account, mergeEdit<NameCorrection>(account, expected, { first_name, last_name })),
  ),

  resendEnrolment: administer('resend-enrolment', async (change, account) => {
    await enforceRateLimit(change, `enrolment:${account.id}`, ENROLMENT_MAILS_PER_ACCOUNT);
    change.enqueue('mail-enrolment', { accountId: account.id });
    await recordAccountEvent(change, account, {
      action: 'enrolment.resent',
      comment: 'The enrolment mail was sent again.',
    });
  }),

  setSiteRole: administer('set-roles', (change, account, { role, granted }) =>
    setSiteRole(change, account, role, granted),
  ),
};
