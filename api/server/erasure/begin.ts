import { getUnixTime } from 'date-fns';
import { NO_CONTACT_DETAILS } from '#model/accounts/account.ts';
import { ERASED_IDENTITY } from '#model/accounts/erasure.ts';
import { fullName } from '#model/accounts/person-fields.ts';
import { FAILED_STATUSES } from '#model/requests/requests.ts';
import { conflict } from '#server/base/refusal.ts';
import { recordAccountEvent } from '#server/changes/accounts/account-history.ts';
import type { Change } from '#server/core/change.ts';
import { type AccountRow, updateAccount } from '#server/store/accounts/accounts.ts';
import type { ErasedPerson } from '#server/store/erasure/erased-person.ts';
import { insertErasure } from '#server/store/erasure/erasures.ts';
import { deleteHistoryOf } from '#server/store/erasure/rows.ts';
import type { StoredRequest } from '#server/store/requests/requests.ts';
import { gatherAccountHolder, gatherApplicant } from './gather.ts';
import { scrubberOf } from './mentions.ts';
import { eraseRequest } from './requests.ts';

// Each of these makes the erasure final in one change, and returns its id. `finish.ts` does the rest in batches.

/** The directory needs no job of its own: a closed account has no entry, and the event has that checked again. */
function tellServices(
  { settings, enqueue, now }: Change,
  { username, accountAddresses }: ErasedPerson,
): void {
  if (settings.MAILMAN_URL && accountAddresses.length > 0)
    enqueue('mailman-forget', { username, addresses: accountAddresses });
  if (!settings.ARTIFACTORY_URL) return;
  enqueue('artifactory-revoke-all', { username, issuedBefore: getUnixTime(now) + 1 });
  enqueue('artifactory-forget', { username });
}

/** The account is closed. The reason stays on record, without the person's name or address. */
export async function beginErasingAccount(change: Change, account: AccountRow, why: string): Promise<number> {
  const { db, now } = change;
  const { person, applications } = await gatherAccountHolder(change, account);
  for (const application of applications) await eraseRequest(change, application);
  const blanks = { contact_details: JSON.stringify(NO_CONTACT_DETAILS), reason: '', sponsor: '' };
  await updateAccount(db, account, { ...ERASED_IDENTITY, ...blanks, erased_at: now.toISOString() }, now);
  await deleteHistoryOf(db, account.id);

  const reason = scrubberOf([fullName(account), account.email, ...person.names, ...person.addresses])(why);
  await recordAccountEvent(change, account, {
    action: 'account.erased',
    comment: `The account was erased: ${reason}`,
    details: { reason },
  });
  tellServices(change, person);
  return insertErasure(db, person, change.actor);
}

export function obstacleToErasing({ status, username, erased_at }: StoredRequest): string | undefined {
  if (erased_at !== null) return 'This account request has already been erased.';
  if (status === 'approved') return `This account request is erased with the account ${username}.`;
  return FAILED_STATUSES.includes(status) ? undefined : 'This account request is open. Deny it first.';
}

export async function beginErasingApplication(
  change: Change,
  application: StoredRequest,
  why: string,
): Promise<number> {
  const { id, username } = application;
  const obstacle = obstacleToErasing(application);
  if (obstacle) throw conflict(obstacle);

  const person = await gatherApplicant(change, application);
  await eraseRequest(change, application);
  const reason = scrubberOf([fullName(application), application.email])(why);
  change.audit({ action: 'application.erased', subject: username, details: { application: id, reason } });
  return insertErasure(change.db, person, change.actor);
}
