import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from 'ldapts';
import type { Core } from '#server/core/change.ts';
import { insertPermissionGroups } from '#server/store/groups/groups.ts';
import { insertList } from '#server/store/lists/mailing-lists.ts';
import { insertAll } from '#server/store/transfer/bulk-writes.ts';
import { type Mailman, startMailman } from '#test/support/programs/mailman.ts';
import { personDn, startSlapd } from '#test/support/programs/slapd.ts';
import { waitFor } from '#test/support/wait-for.ts';
import { onCopy, type Stored, withStored } from './databases.ts';
import { DIRECTORY_GOAL_MS, reconciled, withReader } from './directory.ts';
import { percentile } from './measure.ts';
import { BIG_GROUP, CAST } from './population.ts';
import { figure, type Figures, judged } from './report.ts';
import { onNewServer, type RunningSite } from './running-site.ts';
import { succeeded } from './small-writes.ts';

const LIST = `${BIG_GROUP}-news@example.org`;
const READERS = `${BIG_GROUP}-readers`;
const MS_BETWEEN_LOCKS = 5000;

const listSizeOf = ({ sizes }: Stored) => sizes.accounts / 20;

/** For the first of the big group's members, who are also the first to reach the directory. */
async function addList({ db, clock }: Core, size: number) {
  const members = db
    .selectFrom('memberships')
    .select(['group_id', 'account_id'])
    .where('group_id', '=', BIG_GROUP);
  const readers = await members.orderBy('account_id').limit(size).execute();
  await insertPermissionGroups(db, BIG_GROUP, [READERS]);
  await insertAll(
    db,
    'membership_names',
    readers.map((reader) => ({ ...reader, name: READERS })),
  );
  const details = {
    description: 'News.',
    posting_permissions: 'open',
    automatic_subscription: true,
  } as const;
  await insertList(db, LIST, { ...details, user_group: BIG_GROUP, permission_group: READERS }, clock());
}

function onList({ db }: Core) {
  return db
    .selectFrom('list_placements')
    .innerJoin('accounts', 'accounts.id', 'account_id')
    .select(['username', 'list_placements.email'])
    .where('list_id', '=', LIST);
}

/** Locks someone whom both services have already, and times it until each has shut them out. */
async function timeLock(site: RunningSite, core: Core, reader: Client, mailman: Mailman) {
  const listed = onList(core).where('is_confirmed', '=', 1).where('username', 'not in', Object.values(CAST));
  const person = await listed.orderBy('account_id').limit(1).executeTakeFirst();
  if (!person) return undefined;
  const dn = personDn(person.username);
  if (!(await reader.compare(dn, 'employeeType', 'active').catch(() => false))) return undefined;

  const start = performance.now();
  const until = (what: string, probe: () => Promise<boolean>) =>
    waitFor(`the lock in ${what}`, probe, 120_000).then(() => performance.now() - start);
  await succeeded(
    site.as.siteAdmin.post(`/accounts/${person.username}/lock`, { comment: 'For the benchmark.' }),
  );
  // The placement goes once Mailman has answered. To ask Mailman itself so often would slow it.
  const placement = onList(core).where('username', '=', person.username);
  const [ldap, list] = await Promise.all([
    until('OpenLDAP', () => reader.compare(dn, 'employeeType', 'locked')),
    until('Mailman', async () => !(await placement.executeTakeFirst())),
  ]);
  const found = await mailman.rest('POST', '/members/find', { subscriber: person.email });
  if (found.total_size > 0) throw new Error(`${person.email} is still on the list.`);
  return { ldap, mailman: list };
}

async function measureOn(site: RunningSite, core: Core, reader: Client, mailman: Mailman): Promise<Figures> {
  const start = performance.now();
  const fills = {
    ldap: { seconds: 0, locks: [] as number[] },
    mailman: { seconds: 0, locks: [] as number[] },
  };
  const services = ['ldap', 'mailman'] as const;
  let isOver = false;
  async function lockMeanwhile() {
    while (await sleep(MS_BETWEEN_LOCKS).then(() => !isOver)) {
      const filling = services.filter((id) => fills[id].seconds === 0);
      const times = await timeLock(site, core, reader, mailman);
      if (times) for (const id of filling) fills[id].locks.push(times[id]);
    }
  }
  const filled = services.map(async (id) => {
    await reconciled(site, id);
    fills[id].seconds = (performance.now() - start) / 1000;
  });
  await Promise.all([Promise.all(filled).finally(() => (isOver = true)), lockMeanwhile()]);

  function row({ seconds, locks }: typeof fills.ldap) {
    if (locks.length === 0) throw new Error('No lock was made during a fill.');
    const slowest = percentile(locks, 1);
    return {
      'took, s': figure(seconds),
      locks: figure(locks.length),
      'median lock, ms': figure(percentile(locks, 0.5)),
      'slowest lock, ms': judged(figure(slowest), slowest < DIRECTORY_GOAL_MS),
    };
  }
  return {
    [`OpenLDAP, ${figure(site.sizes.accounts)} people and their groups`]: row(fills.ldap),
    [`Mailman, a list of ${figure(listSizeOf(site))}`]: row(fills.mailman),
  };
}

/** Both at once, as on a site that has just been connected to them. OpenLDAP does not sync, as the manual advises. */
export function measureFirstFill(stored: Stored): Promise<Figures> {
  return onCopy(stored, async (copy) => {
    await withStored(copy, (core) => addList(core, listSizeOf(copy)));
    const slapd = await startSlapd({ isLarge: true });
    try {
      const mailman = await startMailman();
      const measure = (site: RunningSite) =>
        withStored(site, (core) => withReader(slapd, (reader) => measureOn(site, core, reader, mailman)));
      return await onNewServer(copy, measure, { ...slapd.settings, ...mailman.settings }).finally(
        mailman.stop,
      );
    } finally {
      await slapd.remove();
    }
  });
}
