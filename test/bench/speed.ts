import type { Stored } from './databases.ts';
import { callsPerSecond, inRounds, latenciesInRounds, percentile } from './measure.ts';
import {
  HOT_READS,
  KEY_READS,
  LAST_PAGE,
  lastPageCursor,
  lookUpsOf,
  pagesOf,
  SEARCHES,
  STAFF_READS,
} from './reads.ts';
import { figure, type Figures, judged, labelOf } from './report.ts';
import { runFloor, runSite } from './running-site.ts';

// A key is to be as fast as a cookie, with a tenth allowed for noise.
const GOALS = {
  shareOfFloor: 0.5,
  keyShareOfCookie: 0.9,
  searchFloors: 10,
  pageFloors: 20,
  growth: 2,
  lastPageGrowth: 1.5,
  joinerShareOfFloor: 0.4,
};
// The machine's speed changes from second to second, so each target has many short turns.
const THROUGHPUT = { rounds: 35, seconds: 0.1 };

export async function measureThroughput(stored: Stored) {
  const site = await runSite(stored);
  const floors = [await runFloor(site), await runFloor(site, 'logged')];
  // The server's reads warm one another's code.
  for (const floor of floors) await callsPerSecond(floor, 3);
  const reads = [...HOT_READS, ...KEY_READS];
  const targets = [...floors, ...reads.map((read) => site.target(read))];
  await inRounds(targets, 0, (target) => callsPerSecond(target, 0.5));
  const rounds = await inRounds(targets, THROUGHPUT.rounds, (target) =>
    callsPerSecond(target, THROUGHPUT.seconds),
  );
  for (const floor of floors) floor.stop();
  await site.stop();

  const [floorRate, loggedRate, ...rates] = rounds.map((each) => percentile(each, 0.5));
  const figures: Figures = {
    Floor: { 'calls/s': figure(floorRate) },
    'The same, answered as Gatehouse answers': {
      'calls/s': figure(loggedRate),
      'of floor': figure(loggedRate / floorRate, 2),
    },
  };
  for (const [index, read] of reads.entries()) {
    const share = rates[index] / floorRate;
    figures[labelOf(read)] = {
      'calls/s': figure(rates[index]),
      'of floor': judged(
        figure(share, 2),
        share >= (read.as === 'joiner' ? GOALS.joinerShareOfFloor : GOALS.shareOfFloor),
      ),
    };
  }
  for (const read of KEY_READS) {
    const share = rates[reads.indexOf(read)] / rates[reads.indexOf(read.twin)];
    figures[labelOf(read)]['of cookie'] = judged(figure(share, 2), share >= GOALS.keyShareOfCookie);
  }
  return figures;
}

export async function measureLatency(full: Stored, tenth: Stored) {
  const sites = [await runSite(full), await runSite(tenth)];
  const floor = await runFloor(sites[0]);
  const readsOfSites = await Promise.all(
    sites.map(async ({ sizes, as }) => [
      ...SEARCHES,
      ...lookUpsOf(sizes),
      ...pagesOf(sizes, await lastPageCursor(as.siteAdmin, sizes)),
      ...STAFF_READS,
    ]),
  );
  const [reads] = readsOfSites;
  const firstPage = SEARCHES.length + lookUpsOf(full.sizes).length;
  // The floor has a turn beside each read, so that it is as warm as the servers, whose reads share their code.
  const targets = reads.flatMap((_, index) => [
    floor,
    ...sites.map((site, which) => site.target(readsOfSites[which][index])),
  ]);
  const rounds = await latenciesInRounds(targets);
  floor.stop();
  for (const site of sites) await site.stop();

  const floorMs = percentile(rounds.filter((_, index) => targets[index] === floor).flat(2), 0.95);
  const times = rounds.map((each) => percentile(each.flat(), 0.95));
  const figures: Figures = { Floor: { ms: figure(floorMs, 2) } };
  for (const [index, read] of reads.entries()) {
    const [ms, tenthMs] = times.slice(index * 3 + 1);
    const [floors, growth] = [ms / floorMs, ms / tenthMs];
    const most = index < firstPage ? GOALS.searchFloors : GOALS.pageFloors;
    figures[labelOf(read)] = {
      ms: figure(ms, 2),
      floors: judged(figure(floors, 1), floors <= most),
      growth: judged(
        figure(growth, 1),
        growth <= (read.name === LAST_PAGE ? GOALS.lastPageGrowth : GOALS.growth),
      ),
    };
  }
  return figures;
}
