import type { ListServer } from '#server/adapters/mailman/list-server.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { inBatches } from '#server/base/batches.ts';
import type { Core } from '#server/core/change.ts';
import { inTurn, letWaitersIn } from '#server/core/in-turn.ts';
import { isGroupArchived } from '#server/store/groups/groups.ts';
import { saveServerStamp, unconfirmPlacements } from '#server/store/lists/list-placements.ts';
import { findList } from '#server/store/lists/mailing-lists.ts';
import { findRetiredList, markListCleared } from '#server/store/lists/retired-lists.ts';
import { eachOf, isPermanent } from './each-of.ts';
import { type Run, settleAddresses, unsettledAddresses } from './roster.ts';

/** Few, as a lock waits for them. */
const ADDRESSES_PER_TURN = 8;

/** Makes the list if it is missing, and returns its stamp. */
async function ensureList({ server, list }: Run): Promise<string> {
  const found = await server.findList(list.id);
  if (!found) await server.createList(list.id);
  const isSomeoneElses =
    found &&
    !found.isManaged &&
    found.stamp !== list.serverStamp &&
    (await server.roster(list.id)).some(({ role }) => role !== 'nonmember');
  if (isSomeoneElses) {
    throw new PermanentFailure(
      `Mailman has a list ${list.id} that Gatehouse did not make, with people on it. Empty or delete it there.`,
    );
  }
  const made = found ?? (await server.findList(list.id));
  if (!made) throw new Error(`Mailman did not keep ${list.id}`);
  return made.stamp;
}

/** Brings the list's own settings up to date. */
async function configure({ core, server, list }: Run, stamp: string): Promise<void> {
  const isStopped = await isGroupArchived(core.db, list.user_group);
  await server.configure(list.id, isStopped ? { ...list, posting_permissions: 'stopped' } : list);
  if (stamp === list.serverStamp) return;
  await unconfirmPlacements(core.db, { list_id: list.id });
  await saveServerStamp(core.db, list.id, stamp);
}

/** It goes before a new list is made at the address, which so inherits no member and no held post. */
async function clearRetiredList({ db }: Core, server: ListServer, id: string): Promise<void> {
  const retired = await findRetiredList(db, id);
  if (!retired || retired.is_cleared) return;
  const found = await server.findList(id);
  if (found && (found.isManaged || found.stamp === retired.server_stamp)) await server.deleteList(id);
  await markListCleared(db, id);
}

/** Writes to one list take turns: side by side, one's removal could be taken by another for an opt-out. */
function inTurnOfList<Result>(
  core: Core,
  server: ListServer,
  id: string,
  work: (run: Run, stamp: string) => Promise<Result>,
): Promise<Result | undefined> {
  return inTurn(core, id, async (keepTurn) => {
    await clearRetiredList(core, server, id);
    const list = await findList(core.db, id);
    if (!list) return undefined;
    const run = { core, server, list, keepTurn };
    return work(run, await ensureList(run));
  });
}

/** A few addresses to a turn, so that a job about one person gets in between. */
async function reconcileWholeList(core: Core, server: ListServer, id: string): Promise<void> {
  const first = await inTurnOfList(core, server, id, (run, stamp) => configure(run, stamp).then(() => run));
  if (!first) return;
  const parts = [...inBatches(await unsettledAddresses(first), ADDRESSES_PER_TURN)];
  await eachOf(
    parts,
    async (addresses) => {
      if (addresses !== parts[0]) await letWaitersIn();
      await inTurnOfList(core, server, id, (run, stamp) => {
        if (stamp !== run.list.serverStamp)
          throw new Error(`${id} changed in Mailman while it was being written`);
        return settleAddresses(run, stamp, addresses);
      });
    },
    isPermanent,
  );
}

/** Makes the list server agree with the database about a list, or about some addresses in it. */
export async function reconcileList(
  core: Core,
  server: ListServer,
  id: string,
  addresses?: string[],
): Promise<void> {
  if (!addresses) return reconcileWholeList(core, server, id);
  const isNew = await inTurnOfList(core, server, id, async (run, stamp) => {
    if (stamp !== run.list.serverStamp) return true;
    await settleAddresses(run, stamp, addresses);
    return false;
  });
  if (isNew) await reconcileWholeList(core, server, id);
}
