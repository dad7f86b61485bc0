import { counted } from '#model/counted.ts';
import { daysAfter } from '#model/days.ts';
import type { Change } from '#server/core/change.ts';
import { accountsClosedBy, applicationsFailedBy, countErasures } from '#server/store/erasure/erasures.ts';
import { beginErasingAccount, beginErasingApplication } from './begin.ts';

/** Each erasure reads through the audit log, so a backlog of years is worked off over hours. */
const ERASURES_AT_ONCE = 20;

/** Begins one of each sort of the erasures that the site's setting asks for. */
export async function eraseWhatIsDue(change: Change): Promise<'more' | undefined> {
  const { db, now, settings } = change;
  const days = settings.ERASE_AFTER_DAYS;
  if (days === undefined || (await countErasures(db)) >= ERASURES_AT_ONCE) return undefined;
  const [deadline, age] = [daysAfter(now, -days), counted(days, 'day')];
  const [account] = await accountsClosedBy(db, deadline, 1);
  if (account) await beginErasingAccount(change, account, `It had been closed for ${age}.`);
  const [application] = await applicationsFailedBy(db, deadline, 1);
  if (application)
    await beginErasingApplication(change, application, `It had been ${application.status} for ${age}.`);
  return (account ?? application) && 'more';
}
