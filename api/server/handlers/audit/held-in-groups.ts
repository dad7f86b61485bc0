import { groupName, nestedNames, roleAmong } from '#model/groups/group-names.ts';
import { type Catalogue, serviceLabel } from '#model/services/services.ts';
import type { Subscriptions } from '#model/services/subscriptions.ts';
import type { Reader } from '#server/core/change.ts';
import { membershipsInForce } from '#server/store/access/groups.ts';
import { listsReceivedBy } from '#server/store/access/lists.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { serviceAccountsOfGroups } from '#server/store/accounts/service-accounts.ts';
import type { RecordOf } from '#server/store/audit/audit-log.ts';
import { rareRecordsOfGroups, recordsAbout } from '#server/store/audit/audit-search.ts';
import { readEnds } from '#server/store/groups/membership-ends.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import {
  allows,
  END_ACTIONS,
  endRecordAmong,
  MEMBERSHIP_ACTIONS,
  type MembershipRecord,
} from './present-grant.ts';
import type { Reason, Step } from './reason.ts';

/** Stepping down gains nothing: a lower level dates from when the higher one was approved. */
function gainOf(records: MembershipRecord[], name: string, site: Catalogue): MembershipRecord | undefined {
  const gain = records.findLast(
    (record) => allows(record, 'after', name, site) && !allows(record, 'before', name, site),
  );
  if (!gain?.details.is_level_retired) return gain;
  // The catalogue no longer says that the retired level included this one.
  const { before, after } = gain.details;
  const retired = before.find((each) => !after.includes(each)) ?? name;
  return gainOf(records.slice(0, records.indexOf(gain)), retired, site);
}

/** A change of the digest option is recorded alike, and is no new subscription. */
function subscribes({ details }: RecordOf<'list.subscribed'>, listId: string): boolean {
  return details.list === listId && !details.before.isSubscribed;
}

const OFFER_ACTIONS = ['group.created', 'group.updated', 'list.created', 'list.updated'] as const;
type OfferRecord = RecordOf<(typeof OFFER_ACTIONS)[number]>;

function addsService(record: OfferRecord, service: string): boolean {
  if (record.action === 'list.created' || record.action === 'list.updated') return false;
  const hadIt = record.action === 'group.updated' && record.details.before.services.includes(service);
  return !hadIt && record.details.after.services.includes(service);
}

/** Whether the record made the list, or gave it the permission group that it has. */
function offersList(record: OfferRecord, listId: string): boolean {
  if (record.action === 'list.updated') {
    const { list, before, after } = record.details;
    return list === listId && before.permission_group !== after.permission_group;
  }
  return record.action === 'list.created' && record.details.list === listId;
}

/** Access that rests on several events begins with the last of them. */
function restingOn(steps: Step[]): Pick<Reason, 'steps' | 'record'> {
  const records = steps.flatMap(({ record }) => record ?? []);
  return { steps, record: records.toSorted((left, right) => left.sequence - right.sequence).at(-1) };
}

export async function heldInGroups(
  reader: Reader,
  account: AccountRow,
  subscriptions: Subscriptions,
): Promise<Reason[]> {
  const { db, site } = reader;
  const memberships = await membershipsInForce(reader, SELECT.person(account.id));
  const allRecords = await recordsAbout(db, account.username, MEMBERSHIP_ACTIONS);
  const endRecords = await recordsAbout(db, account.username, END_ACTIONS);
  const choices = await recordsAbout(db, account.username, ['list.subscribed']);
  const groupIds = memberships.map(({ groupId }) => groupId);
  const allOffers = await rareRecordsOfGroups(db, groupIds, OFFER_ACTIONS);
  const lists = await listsReceivedBy(reader, account.id);
  const administered = memberships.filter(
    ({ direct }) => account.kind === 'person' && roleAmong(direct) === 'admin',
  );
  const owned = await serviceAccountsOfGroups(
    db,
    administered.map(({ groupId }) => groupId),
  );
  const ends = new Map(
    (await readEnds(db, SELECT.person(account.id))).map((end) => [end.group_id, end.ends_on]),
  );

  return memberships.flatMap(({ groupId, direct }) => {
    const isHere = (row: { group_id: string | null }): boolean => row.group_id === groupId;
    const [records, offers] = [allRecords.filter(isHere), allOffers.filter(isHere)];
    const end = { ends_on: ends.get(groupId), endRecord: endRecordAmong(endRecords.filter(isHere)) };
    const names = direct.map((name): Reason => ({
      kind: 'group',
      name,
      implies: nestedNames([name], site),
      ...end,
      record: gainOf(records, name, site),
    }));
    const services = subscriptions.nested
      .filter((service) => subscriptions.nested_through[service]?.includes(groupId))
      .map((service): Reason => ({
        kind: 'service',
        name: serviceLabel(service, site),
        through: groupId,
        ...end,
        ...restingOn([
          { step: 'membership', record: records.findLast(({ action }) => action === 'membership.started') },
          { step: 'offer', record: offers.findLast((record) => addsService(record, service)) },
        ]),
      }));
    const received = lists.filter(isHere).map(({ list_id, permission_group }): Reason => {
      const choice = choices.findLast((record) => subscribes(record, list_id));
      return {
        kind: 'list',
        name: list_id,
        through: permission_group,
        ...end,
        ...restingOn([
          { step: 'membership', record: gainOf(records, permission_group, site) },
          { step: 'offer', record: offers.findLast((record) => offersList(record, list_id)) },
          ...(choice ? [{ step: 'choice', record: choice } as const] : []),
        ]),
      };
    });
    const admin = groupName(groupId, 'admin');
    const serviceAccounts = owned
      .filter(({ owner_group }) => owner_group === groupId)
      .map(({ username }): Reason => ({
        kind: 'service-account',
        name: username,
        through: admin,
        ...end,
        record: gainOf(records, admin, site),
      }));
    return [...names, ...services, ...received, ...serviceAccounts];
  });
}
