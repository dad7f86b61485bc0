import { setTimeout as sleep } from 'node:timers/promises';
import { dayAfter } from '#model/days.ts';
import { waitFor } from '#test/support/wait-for.ts';
import { writesDuring } from './beside.ts';
import { type Stored, withStored } from './databases.ts';
import { callsPerSecond, latenciesInRounds, percentile } from './measure.ts';
import { BIG_GROUP, CAST } from './population.ts';
import { get, type Read } from './reads.ts';
import { figure, type Figures, judged, labelOf } from './report.ts';
import { runFloor, type RunningSite, runSite } from './running-site.ts';
import { MANY_SIGN_INS } from './small-writes.ts';

const MOST_FLOORS = 20;
const LONGEST_STAGE_MS = 5 * 60_000;
/** Each batch of removals costs the same, so these groups show as much as all would. */
const GROUPS_TO_EMPTY = 100;

function untilNoRow(what: string, query: { executeTakeFirst: () => Promise<unknown> }) {
  return waitFor(what, async () => !(await query.executeTakeFirst()) || sleep(100), LONGEST_STAGE_MS);
}

/** From the start of `work` until no review has a batch left. */
function writesDuringReview(site: RunningSite, work: () => Promise<unknown>) {
  return withStored(site, ({ db }) => {
    // The API calls a review open while its reviewers are still being told.
    const busy = db.selectFrom('reviews').select('id').where('stage', 'not in', ['open', 'closed']);
    return writesDuring(site, () => work().then(() => untilNoRow('the last batch', busy)));
  });
}

/** The reviewers' mails would keep the cores busy, and slow the floor far more than a page. */
function outboxEmptied(site: RunningSite) {
  return withStored(site, ({ db }) =>
    untilNoRow('the last mail', db.selectFrom('jobs').select('id').limit(1)),
  );
}

async function pagesInFloors(site: RunningSite, floorLabel: string, reads: Read[]): Promise<Figures> {
  await outboxEmptied(site);
  const floor = await runFloor(site);
  // A cold floor is many times slower, which would flatter the pages.
  await callsPerSecond(floor, 3);
  const targets = reads.flatMap((read) => [floor, site.target(read)]);
  const rounds = await latenciesInRounds(targets);
  floor.stop();
  const floorMs = percentile(rounds.filter((_, index) => targets[index] === floor).flat(2), 0.95);
  const pages = Object.fromEntries(
    reads.map((read, index) => {
      const ms = percentile(rounds[index * 2 + 1].flat(), 0.95);
      return [
        labelOf(read),
        { ms: figure(ms, 2), floors: judged(figure(ms / floorMs, 1), ms / floorMs <= MOST_FLOORS) },
      ];
    }),
  );
  return { [floorLabel]: { ms: figure(floorMs, 2) }, ...pages };
}

function pagesOfOpenReview(id: number, items: number): Read[] {
  return (['siteAdmin', 'groupAdmin'] as const).flatMap((as) =>
    Object.entries({
      Reviews: '/reviews',
      'Count of what waits': '/reviews/waiting',
      'Items to review': `/reviews/${id}/items?show=mine`,
      'Items still waiting': `/reviews/${id}/items?show=waiting`,
      ...(as === 'siteAdmin' && {
        'All items, 100,000 in': `/reviews/${id}/items?start_index=${Math.min(items - 30, 100_000)}`,
      }),
    }).map(([name, path]) => ({ name, as, calls: [get(path)] })),
  );
}

/** It removes the members of some small groups for good. */
export async function measureReviews(stored: Stored): Promise<Figures> {
  const site = await runSite(stored, MANY_SIGN_INS);
  const { siteAdmin } = site.as;
  async function post(path: string, body: object = {}) {
    const answer = await siteAdmin.post(path, body);
    if (answer.status !== 200) throw new Error(`${CAST.siteAdmin} was refused: ${answer.text}`);
    return answer.body;
  }
  const start = async (plan: object) =>
    (await post('/reviews', { name: 'Timed', due_on: dayAfter(new Date(), 14), ...plan })).id;
  const totalsOf = async (id: number) => (await siteAdmin.get(`/reviews/${id}`)).body.totals;
  try {
    let id = 0;
    const starting = await writesDuringReview(site, async () => (id = await start({ scope: 'all' })));
    const { items } = await totalsOf(id);
    const pages = await pagesInFloors(site, 'Floor, while it is open', pagesOfOpenReview(id, items));
    const closing = await writesDuringReview(site, () => post(`/reviews/${id}/close`));
    const report = await pagesInFloors(site, 'Floor, once it is closed', [
      { name: 'Items of a closed review', as: 'siteAdmin', calls: [get(`/reviews/${id}/items`)] },
    ]);

    const { rows } = (await siteAdmin.get(`/usergroups?max_results=${GROUPS_TO_EMPTY}`)).body;
    const groups = rows.map((group) => group.id).filter((group) => group !== BIG_GROUP);
    const removing = await writesDuringReview(site, async () => {
      id = await start({ groups, on_silence: 'remove' });
      await post(`/reviews/${id}/close`);
    });
    const removed = (await totalsOf(id)).outcomes['removed-by-silence'];
    return {
      [`Starting, over ${figure(items)} memberships`]: starting,
      'Closing it': closing,
      [`Another, that removes ${figure(removed)} by silence`]: removing,
      ...pages,
      ...report,
    };
  } finally {
    await site.stop();
  }
}
