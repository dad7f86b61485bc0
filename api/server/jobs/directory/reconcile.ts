import { supportedServices } from '#model/configuration.ts';
import { groupOfName } from '#model/groups/group-names.ts';
import { digestOf, type DirectorySession } from '#server/adapters/ldap/directory.ts';
import { inBatches, inPacedBatches } from '#server/base/batches.ts';
import { type Keys, sign } from '#server/base/secrets.ts';
import type { QueuedJob } from '#server/core/job-payloads.ts';
import { outboxEntry } from '#server/core/job-types.ts';
import type { JobContext, JobRunner } from '#server/jobs/job-context.ts';
import { directoryPeople } from '#server/store/access/directory-people.ts';
import { allGroupIds, findGroup } from '#server/store/groups/groups.ts';
import { insertJobUnlessHeld } from '#server/store/outbox/jobs.ts';
import { planAccount, planFamily, planPerson } from './plans.ts';
import { isAboutOneEntry, repair } from './steps.ts';
import { wantedPerson } from './wanted.ts';

/** Hides the round trips when a directory is first filled. */
const AT_ONCE = { people: 25, families: 5 };

/** The mark is this site's own, so that a second site on the same directory cannot empty it. */
export function directoryMark(keys: Keys): string {
  return `gatehouse:${sign(keys.firstFingerprint, 'directory').slice(0, 12)}`;
}

async function inDirectory(
  { directory, keys }: JobContext,
  work: (session: DirectorySession) => Promise<void>,
): Promise<void> {
  // A job left from when there was a directory has nothing to do. A new one is filled in full.
  await directory?.open(directoryMark(keys), work);
}

/** For a `catch`: an entry that is refused gets a job of its own, which shows why, and the rest goes on. */
function leaveTo({ db, clock }: JobContext, job: QueuedJob): (error: unknown) => Promise<void> {
  return (error) => {
    if (!isAboutOneEntry(error)) throw error;
    return insertJobUnlessHeld(db, outboxEntry(job), clock());
  };
}

async function eachInParallel<Item>(
  items: Item[],
  atOnce: number,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  for (const batch of inBatches(items, atOnce)) {
    // All must end before a failure closes the connection beneath them.
    const repairs = batch.map(work);
    await Promise.allSettled(repairs);
    await Promise.all(repairs);
  }
}

export const reconcileAccount: JobRunner<'ldap-account'> = (context, { username }) =>
  inDirectory(context, (session) => repair(session, () => planAccount(context, session, username)));

export const reconcileGroup: JobRunner<'ldap-group'> = (context, { group }) =>
  inDirectory(context, async (session) => {
    const repairFamily = async (family: string): Promise<void> => {
      const listed = await session.listGroups({ prefix: family });
      const own = listed.filter((name) => groupOfName(name) === family);
      await repair(session, () => planFamily(context, session, family, own));
    };
    for (const service of (await findGroup(context.db, group))?.services ?? [])
      await repairFamily(service).catch(
        leaveTo(context, { type: 'ldap-group', payload: { group: service } }),
      );
    await repairFamily(group.toLowerCase());
  });

/** Returns those whose entries it has written, so that a first fill need not look each up again for each group. */
async function repairPeople(context: JobContext, session: DirectorySession): Promise<Set<string>> {
  const written = new Set<string>();
  const repairPerson = (username: string): Promise<unknown> =>
    repair(session, () => planPerson(context, session, username)).then(
      () => written.add(username),
      leaveTo(context, { type: 'ldap-account', payload: { username } }),
    );
  const unmatched = await session.listPeople();
  const differing: string[] = [];
  for await (const person of directoryPeople(context.db)) {
    const { username } = person;
    if (unmatched.get(username) !== digestOf(wantedPerson(context, person))) differing.push(username);
    unmatched.delete(username);
  }
  await eachInParallel([...unmatched.keys(), ...differing], AT_ONCE.people, repairPerson);
  // Those were deleted.
  for (const username of unmatched.keys()) written.delete(username);
  return written;
}

async function repairGroups(
  context: JobContext,
  session: DirectorySession,
  seen: Set<string>,
): Promise<void> {
  const services = supportedServices(context.site);
  const known = [...services, ...(await allGroupIds(context.db))];
  const families = new Map(known.map((id) => [id.toLowerCase(), { id, listed: [] as string[] }]));
  for await (const names of inPacedBatches(await session.listGroups({}))) {
    for (const name of names) {
      const id = groupOfName(name);
      const family = families.get(id) ?? { id, listed: [] };
      family.listed.push(name);
      families.set(id, family);
    }
  }
  const repairFamily = ({ id, listed }: { id: string; listed: string[] }): Promise<void> =>
    repair(session, () => planFamily(context, session, id, listed, seen)).catch(
      leaveTo(context, { type: 'ldap-group', payload: { group: id } }),
    );
  const all = [...families.values()];
  // A service can have everyone as a subscriber, so these are held in memory one at a time.
  for (const family of all.splice(0, services.length)) await repairFamily(family);
  await eachInParallel(all, AT_ONCE.families, repairFamily);
}

export const reconcileEverything: JobRunner<'ldap-everything'> = (context) =>
  inDirectory(context, async (session) => {
    await repairGroups(context, session, await repairPeople(context, session));
  });
