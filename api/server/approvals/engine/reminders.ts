import { emailKey } from '#model/accounts/person-fields.ts';
import { type Day, dayAfter, daysAfter, startOf } from '#model/days.ts';
import { CASCADES_PER_CHANGE } from '#server/base/batches.ts';
import type { Change } from '#server/core/change.ts';
import { isPartyTo } from '#server/policy/requests.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { activeHoldersOf } from '#server/store/accounts/roles.ts';
import { choicesAtAddresses } from '#server/store/notices/choices.ts';
import { insertDigestEntries, type NewDigestEntry } from '#server/store/notices/digests.ts';
import { type StoredRequest, updateRequest } from '#server/store/requests/requests.ts';
import { type ReminderColumn, requestsDueForReminder } from '#server/store/requests/waiting-requests.ts';
import { remindsByDefault } from '#server/store/site/default-reminders.ts';
import type { Moment } from '#server/store/tables.ts';
import { decidersOf } from './deciders.ts';

const REPEAT_DAYS = 7;
const USUAL_DAYS = { reminder: 3, escalation: 10 };
const NEVER = { reminder: 0, escalation: 0 };

type Audience = (moment: Moment, request: StoredRequest) => Promise<AccountRow[]>;

const siteAdminsOver: Audience = async (moment, request) =>
  (await activeHoldersOf(moment, ['site-admin'])).filter((admin) => !isPartyTo(admin, request));

/** Whether the person would be told of the request now, as a decider or as a site admin. */
export async function isToldOf(moment: Moment, accountId: number, request: StoredRequest): Promise<boolean> {
  for (const audience of [decidersOf, siteAdminsOver])
    if ((await audience(moment, request)).some(({ id }) => id === accountId)) return true;
  return false;
}

/** Nothing is mailed yet: each person's entries become one mail in `jobs/daily-round.ts`. */
async function noteReminders(
  { db, now }: Change,
  due: { reader: AccountRow; request_id: number }[],
): Promise<void> {
  const choices = await choicesAtAddresses(
    db,
    due.map(({ reader }) => emailKey(reader.email)),
  );
  const entries = due.flatMap(({ reader, request_id }): NewDigestEntry[] => {
    const choice = choices.get(emailKey(reader.email))?.find(({ kind }) => kind === 'reminders');
    if (choice?.delivery === 'none') return [];
    return [{ account_id: reader.id, digest: choice ? 'daily' : 'reminder', kind: 'reminders', request_id }];
  });
  await insertDigestEntries(db, entries, now);
}

/** Notes a batch of the reminders that are due in this round. False once none is left. */
export async function remindOfWaitingRequests(change: Change, round: Day): Promise<boolean> {
  const { db, now, settings } = change;
  const usual = (await remindsByDefault(db)) ? USUAL_DAYS : NEVER;
  const stages: { column: ReminderColumn; days: number; audience: Audience }[] = [
    { column: 'reminded_on', days: settings.REQUEST_REMINDER_DAYS ?? usual.reminder, audience: decidersOf },
    {
      column: 'escalated_on',
      days: settings.REQUEST_ESCALATION_DAYS ?? usual.escalation,
      audience: siteAdminsOver,
    },
  ];
  const lastRemindedBy = dayAfter(new Date(startOf(round)), -REPEAT_DAYS);
  for (const { column, days, audience } of stages) {
    if (days === 0) continue;
    const limits = { pendingSince: daysAfter(now, -days), lastRemindedBy };
    const requests = await requestsDueForReminder(db, column, limits, CASCADES_PER_CHANGE);
    const due = [];
    for (const request of requests) {
      due.push(...(await audience(change, request)).map((reader) => ({ reader, request_id: request.id })));
      await updateRequest(db, request, { [column]: round });
    }
    await noteReminders(change, due);
    if (requests.length === CASCADES_PER_CHANGE) return true;
  }
  return false;
}
