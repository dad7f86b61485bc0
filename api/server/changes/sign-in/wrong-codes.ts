import { addHours } from 'date-fns';
import type { Change } from '#server/core/change.ts';
import { codesGuessedAtMail } from '#server/mail/factors.ts';
import { nextAttemptAt } from '#server/policy/sign-in-back-off.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { countHit, deleteThrottles, findThrottle } from '#server/store/site/throttles.ts';
import { lockIfGuessedAt } from './lock-out.ts';

// Six digits can be guessed, so they back off whatever `RATE_LIMIT` says. The count is apart from that of wrong
// tokens: a stranger cannot raise it, and neither a right token nor a mailed code clears it.

const REMEMBERED_HOURS = 24;
const WRONG_CODES_BEFORE_MAIL = 5;

const throttleOf = ({ id }: AccountRow): string => `second-factor:account:${id}`;

/** When the app's next code may be tried, if not now. */
export async function appCodesWaitUntil({ db, now }: Change, account: AccountRow): Promise<Date | undefined> {
  const allowedAt = nextAttemptAt(await findThrottle(db, throttleOf(account), now), undefined);
  return allowedAt && allowedAt > now ? allowedAt : undefined;
}

export async function countWrongCode(change: Change, account: AccountRow): Promise<void> {
  const { db, now } = change;
  const { hits } = await countHit(db, throttleOf(account), now, addHours(now, REMEMBERED_HOURS), 'sliding');
  if (hits === WRONG_CODES_BEFORE_MAIL) change.notify(account.email, codesGuessedAtMail(account.username));
  await lockIfGuessedAt(change, account);
}

export function forgetWrongCodes({ db }: Change, account: AccountRow): Promise<void> {
  return deleteThrottles(db, throttleOf(account));
}
