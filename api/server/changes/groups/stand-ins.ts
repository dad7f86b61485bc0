import { fullName } from '#model/accounts/person-fields.ts';
import { dayAfter, dayOf, startOf } from '#model/days.ts';
import { LONGEST_STAND_IN_DAYS, type NewStandIn } from '#model/groups/stand-ins.ts';
import { CASCADES_PER_CHANGE } from '#server/base/batches.ts';
import { conflict, forbidden, invalidInput } from '#server/base/refusal.ts';
import { refusePastEnd } from '#server/changes/refuse-past-end.ts';
import type { Change } from '#server/core/change.ts';
import { deleteEndedStandIns } from '#server/core/end-stand-ins.ts';
import { standInBeginsMail, standInNamedMail } from '#server/mail/stand-ins.ts';
import type { Actor } from '#server/policy/actor.ts';
import { mayNameStandIn } from '#server/policy/groups.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { meetsConstraint } from '#server/store/access/dod-rule.ts';
import { activeAdminsOf } from '#server/store/access/groups.ts';
import { type AccountRow, findAccountNamed } from '#server/store/accounts/accounts.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import {
  insertStandIn,
  markStandInAnnounced,
  readStandIns,
  STAND_INS,
} from '#server/store/groups/stand-ins.ts';
import { countOpenRequests } from '#server/store/requests/request-lists.ts';

const MOST_PER_ADMIN = 5;
const FURTHEST_START_DAYS = 365;

function refuseBadDates({ starts_on, ends_on }: NewStandIn, now: Date): void {
  // Yesterday in UTC is still today for someone in the west.
  if (starts_on < dayAfter(now, -1)) throw invalidInput({ starts_on: 'The start date has passed.' });
  if (starts_on > dayAfter(now, FURTHEST_START_DAYS))
    throw invalidInput({ starts_on: 'The start date must be within a year.' });
  if (ends_on <= starts_on) throw invalidInput({ ends_on: 'The end date must be after the start date.' });
  refusePastEnd(ends_on, now);
  const latest = dayAfter(new Date(startOf(starts_on)), LONGEST_STAND_IN_DAYS);
  if (ends_on > latest) {
    throw invalidInput({
      ends_on: `A stand-in lasts at most ${LONGEST_STAND_IN_DAYS} days, so this one must end by ${latest}.`,
    });
  }
}

async function eligiblePerson(change: Change, group: StoredGroup, typed: string): Promise<AccountRow> {
  const account = await findAccountNamed(change.db, typed);
  if (!account || statusAt(account, change.now) !== 'active')
    throw invalidInput({ person: 'No active account has this username or address.' });
  const { id, username, kind, authentication_type } = account;
  if (kind !== 'person')
    throw conflict(`${username} is a service account. A stand-in is a person.`, 'person');
  if ((await activeAdminsOf(change, group.id)).some((admin) => admin.id === id))
    throw conflict(`${username} is an admin of ${group.id}, and decides its requests already.`, 'person');
  if (!meetsConstraint(group, authentication_type))
    throw conflict(`${group.id} requires DoD PKI authentication, which ${username} does not use.`, 'person');
  return account;
}

function waitingIn({ db }: Change, groupId: string): Promise<number> {
  return countOpenRequests(db, { kind: 'membership', groupId });
}

export async function nameStandIn(
  change: Change,
  admin: Actor,
  group: StoredGroup,
  wanted: NewStandIn,
): Promise<number> {
  const { db, now } = change;
  const { starts_on, ends_on } = wanted;
  if (!mayNameStandIn(admin, group.id))
    throw forbidden(`Only a person who is an admin of ${group.id} can name their stand-in.`);
  refuseBadDates(wanted, now);
  const person = await eligiblePerson(change, group, wanted.person);

  const named = (await readStandIns(db, STAND_INS.inGroup(group.id, now))).filter(
    ({ admin_id }) => admin_id === admin.id,
  );
  const overlap = named.find(
    (other) => other.account_id === person.id && other.starts_on < ends_on && starts_on < other.ends_on,
  );
  if (overlap) {
    throw conflict(
      `${person.username} already stands in for you from ${overlap.starts_on} until ${overlap.ends_on}. End that first.`,
      'person',
    );
  }
  if (named.length >= MOST_PER_ADMIN)
    throw conflict(`You can have at most ${MOST_PER_ADMIN} stand-ins in a group. End one first.`);

  const beginsNow = starts_on <= dayOf(now);
  const term = { group_id: group.id, starts_on, ends_on };
  const id = await insertStandIn(db, {
    ...term,
    account_id: person.id,
    admin_id: admin.id,
    is_announced: beginsNow ? 1 : 0,
  });
  change.audit({
    action: 'stand-in.named',
    subject: person.username,
    group: group.id,
    details: { stand_in: id, admin: admin.username, starts_on, ends_on },
  });
  const waiting = beginsNow ? await waitingIn(change, group.id) : undefined;
  change.notify(
    person.email,
    standInNamedMail({ ...term, admin, person: { name: fullName(person) } }, waiting),
  );
  return id;
}

/** The sweep. A stand-in who begins has had no mail about the requests that wait, so they get one now. */
export async function sweepStandIns(change: Change): Promise<'more' | undefined> {
  await deleteEndedStandIns(change);
  const begun = await readStandIns(change.db, STAND_INS.newlyBegun(dayOf(change.now)));
  for (const standIn of begun.slice(0, CASCADES_PER_CHANGE)) {
    await markStandInAnnounced(change.db, standIn.id);
    change.notify(
      standIn.person.email,
      standInBeginsMail(standIn, await waitingIn(change, standIn.group_id)),
    );
  }
  return begun.length > CASCADES_PER_CHANGE ? 'more' : undefined;
}
