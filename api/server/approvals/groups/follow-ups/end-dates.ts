import { fullName } from '#model/accounts/person-fields.ts';
import { counted } from '#model/counted.ts';
import { dayOf } from '#model/days.ts';
import { cancelOutdatedRequest } from '#server/approvals/groups/cancel-outdated-request.ts';
import { membershipSubject } from '#server/approvals/kinds/membership.ts';
import { reschedule } from '#server/changes/groups/membership-ends.ts';
import { endMovedMail } from '#server/mail/groups.ts';
import { directNamesOf } from '#server/store/access/groups.ts';
import { findAccountByUsername } from '#server/store/accounts/accounts.ts';
import { ENDING } from '#server/store/groups/membership-ends.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import { subjectsWithOpenRequest } from '#server/store/requests/requests.ts';
import { overMembers } from './stage.ts';

export const shortenMemberships = overMembers<'ends-limited'>(async (change, members, followUp) => {
  const { days, latest } = followUp.details;
  const reason = `The group's longest duration is ${counted(days, 'day')}.`;
  for (const { email } of await reschedule(change, ENDING.laterThan(members, latest), latest, { reason }))
    change.notify(email, endMovedMail(followUp.group_id, latest, reason));
});

export const moveEnds = overMembers<'ends-moved'>(async (change, members, { group_id, details }) => {
  const { db, author } = change;
  const selection = ENDING.on(
    SELECT.joinedByAmong(members, details.joinedBy),
    details.from,
    dayOf(change.now),
  );
  const reason = 'Several end dates were moved together.';
  const moved = await reschedule(change, selection, details.to, { reason });
  if (moved.length === 0) return;

  const mover = await findAccountByUsername(db, author);
  const mail = endMovedMail(group_id, details.to, `${mover ? fullName(mover) : author} changed it.`);
  const subjects = moved.map(({ account_id }) => membershipSubject(group_id, account_id));
  const waiting = await subjectsWithOpenRequest(db, 'membership', subjects);
  for (const { account_id: id, email } of moved) {
    if (id !== mover?.id) change.notify(email, mail);
    if (waiting.has(membershipSubject(group_id, id)))
      await cancelOutdatedRequest(change, group_id, id, await directNamesOf(change, id, group_id));
  }
});
