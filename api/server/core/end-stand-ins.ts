import { EVENTS, isKnownAction } from '#model/audit/events.ts';
import { dayOf } from '#model/days.ts';
import { standInEndedMail } from '#server/mail/stand-ins.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import type { AuditRecord } from '#server/store/audit/audit-log.ts';
import {
  deleteStandIn,
  hasEndedStandIns,
  readStandIns,
  STAND_INS,
  type StoredStandIn,
} from '#server/store/groups/stand-ins.ts';
import type { Change } from './change.ts';

const REACHED_ITS_END = 'It reached its end date.';

/** An early end is mailed to both people, but not to the one who brought it about. */
export async function endStandIn(change: Change, standIn: StoredStandIn, why: string): Promise<void> {
  await deleteStandIn(change.db, standIn.id);
  change.audit({
    action: 'stand-in.ended',
    subject: standIn.person.username,
    group: standIn.group_id,
    details: { stand_in: standIn.id, admin: standIn.admin.username, why },
  });
  if (why === REACHED_ITS_END) return;
  for (const id of [standIn.account_id, standIn.admin_id]) {
    const { username, email, status } = await accountById(change.db, id);
    if (status === 'active' && username !== change.actor)
      change.notify(email, standInEndedMail(standIn, why));
  }
}

/** They give no right any more. Deleting them keeps an unlock, a restore or a new role from bringing one back. */
export async function deleteEndedStandIns(change: Change): Promise<void> {
  const today = dayOf(change.now);
  if (!(await hasEndedStandIns(change.db, today))) return;
  for (const standIn of await readStandIns(change.db, STAND_INS.ended(today))) {
    // Neither is told which it was: that the other has been locked is not their business.
    const why =
      standIn.ends_on <= today ? REACHED_ITS_END : 'One of the two may no longer decide its requests.';
    await endStandIn(change, standIn, why);
  }
}

/** A step of every change, so that no cascade, import or feed has to know of stand-ins. */
export async function endLostStandIns(change: Change, records: AuditRecord[]): Promise<void> {
  if (!records.some(({ action }) => isKnownAction(action) && EVENTS[action].touches !== 'nothing')) return;
  await deleteEndedStandIns(change);

  // A stand-in need not be a member, but whoever removes one does not mean them to go on deciding.
  const departures = new Set(
    records.flatMap(({ action, group_id, subject }) =>
      action === 'membership.ended' ? `${group_id} ${subject}` : [],
    ),
  );
  if (departures.size === 0) return;
  for (const standIn of await readStandIns(change.db, STAND_INS.standing(dayOf(change.now))))
    if (departures.has(`${standIn.group_id} ${standIn.person.username}`))
      await endStandIn(change, standIn, "The stand-in's membership of the group ended.");
}
