import type { ListServer, RosterEntry, RosterFields } from '#server/adapters/mailman/list-server.ts';
import { recordOptOut } from '#server/changes/lists/mailing-lists.ts';
import { type Core, readerOf, runChange } from '#server/core/change.ts';
import { isGroupArchived } from '#server/store/groups/groups.ts';
import {
  deletePlacement,
  type Placement,
  placementsIn,
  savePlacement,
} from '#server/store/lists/list-placements.ts';
import type { StoredList } from '#server/store/lists/mailing-lists.ts';
import { eachOf, isPermanent } from './each-of.ts';
import { type WantedEntry, wantedRoster } from './wanted-roster.ts';

// Who is on a list is worked out from memberships and people's choices. People can also leave at the list server,
// which tells no one. To notice that, a placement records each address that Gatehouse has seen there.

export interface Run {
  core: Core;
  server: ListServer;
  list: StoredList;
  keepTurn: () => Promise<void>;
}

/** One address in one role: what should be there, what is, and what Gatehouse last did about it. */
interface Place {
  wanted?: WantedEntry;
  entry?: RosterEntry;
  placement?: Placement;
}

const keyOf = ({ role, email }: Pick<RosterFields, 'role' | 'email'>): string => `${role} ${email}`;

/** A member who was seen on this very list, and whom Gatehouse has not taken off, has left or has bounced off. */
async function noticeOptOuts(
  run: Run,
  stamp: string,
  roster: RosterEntry[],
  placements: Placement[],
): Promise<void> {
  const { core, server, list } = run;
  const entries = new Map(roster.map((entry) => [keyOf(entry), entry]));
  for (const placement of placements) {
    const entry = entries.get(keyOf(placement));
    if (placement.role !== 'member' || !placement.is_confirmed || (entry && !entry.isBouncing)) continue;
    await run.keepTurn();
    // A roster that changes between two of its pages can skip someone, and a deleted list has no one.
    const again = await server.roster(list.id, placement.email);
    const isStill = (await server.findList(list.id))?.stamp === stamp;
    if (!isStill || again.some(({ role, isBouncing }) => role === 'member' && !isBouncing))
      throw new Error(`${list.id} changed in Mailman while it was being read`);
    const reason = entry ? 'Mail to this address bounced.' : 'Unsubscribed at the list server.';
    await runChange(core, { actor: null, source: 'mailman' }, (change) =>
      recordOptOut(change, list, placement, reason),
    );
  }
}

const differs = (entry: RosterFields, wanted: RosterFields): boolean =>
  entry.isDigest !== wanted.isDigest || entry.isAccepted !== wanted.isAccepted;

/** The placement is unconfirmed while the server is called, so that a crash never looks like an opt-out. */
async function putOnRoster(
  { core, server, list, keepTurn }: Run,
  wanted: WantedEntry,
  { entry, placement }: Place,
): Promise<void> {
  const { role, email, accountId: account_id } = wanted;
  const place = async (is_confirmed: 0 | 1): Promise<void> => {
    if (role !== 'nonmember' && account_id !== undefined)
      await savePlacement(core.db, { list_id: list.id, email, role, account_id, is_confirmed });
  };
  const needsNewEntry = !entry || entry.isBouncing;
  if (needsNewEntry) {
    await keepTurn();
    await place(0);
    // They have subscribed again since they bounced off. A new entry has no bounces counted against it.
    if (entry) await server.remove(entry);
    await server.add(list.id, wanted);
  } else if (differs(entry, wanted)) {
    await keepTurn();
    await server.update(entry, wanted);
  }
  if (needsNewEntry || !placement?.is_confirmed || placement.account_id !== account_id) await place(1);
}

async function takeOffRoster({ core, server, keepTurn }: Run, { entry, placement }: Place): Promise<void> {
  await keepTurn();
  if (placement) await savePlacement(core.db, { ...placement, is_confirmed: 0 });
  if (entry) await server.remove(entry);
  if (placement) await deletePlacement(core.db, placement);
}

/** Withdrawals come first. */
async function placesOf({ core, list }: Run, roster: RosterEntry[], addresses?: string[]): Promise<Place[]> {
  const places = new Map<string, Place>();
  const note = (key: string, fact: Place): void => void places.set(key, { ...places.get(key), ...fact });
  for (const entry of roster) note(keyOf(entry), { entry });
  for (const placement of await placementsIn(core.db, list.id, addresses))
    note(keyOf(placement), { placement });
  if (!(await isGroupArchived(core.db, list.user_group)))
    for (const wanted of await wantedRoster(readerOf(core), list, addresses)) note(keyOf(wanted), { wanted });
  return [...places.values()].toSorted((left, right) => Number(!!left.wanted) - Number(!!right.wanted));
}

function isSettled({ wanted, entry, placement }: Place): boolean {
  // The server keeps a record of everyone who has posted, with whatever its operator has decided about them.
  if (!wanted) return entry?.role === 'nonmember' && !entry.isAccepted;
  if (!entry || entry.isBouncing || differs(entry, wanted)) return false;
  return (
    wanted.accountId === undefined ||
    (placement?.is_confirmed === 1 && placement.account_id === wanted.accountId)
  );
}

/** It only reads, so it needs no turn. What it finds is looked at again before anything is written. */
export async function unsettledAddresses(run: Run): Promise<string[]> {
  const places = await placesOf(run, await run.server.roster(run.list.id));
  const addressOf = ({ wanted, entry, placement }: Place): string[] =>
    [wanted, entry, placement].flatMap((each) => each?.email ?? []);
  return [...new Set(places.filter((place) => !isSettled(place)).flatMap(addressOf))];
}

export async function settleAddresses(run: Run, stamp: string, addresses: string[]): Promise<void> {
  const { core, server, list } = run;
  const roster: RosterEntry[] = [];
  for (const address of addresses) roster.push(...(await server.roster(list.id, address)));
  await noticeOptOuts(run, stamp, roster, await placementsIn(core.db, list.id, addresses));
  await eachOf(
    (await placesOf(run, roster, addresses)).filter((place) => !isSettled(place)),
    (place) => (place.wanted ? putOnRoster(run, place.wanted, place) : takeOffRoster(run, place)),
    isPermanent,
  );
}
