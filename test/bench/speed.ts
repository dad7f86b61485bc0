import type { Stored } from './databases.ts';
import { callsPerSecond, inRounds, latencies, percentile } from './measure.ts';
import { HOT_READS, pagesOf, SEARCHES } from './reads.ts';
import { figure, type Figures, judged, labelOf } from './report.ts';
import { runFloor, runSite } from './running-site.ts';

const GOALS = { shareOfFloor: 0.5, searchFloors: 10, pageFloors: 20, growth: 2 };
const ROUNDS = 5;
const CALLS_A_ROUND = 200;

export async function measureThroughput(stored: Stored) {
  const site = await runSite(stored);
  const floor = await runFloor(site);
  const targets = [floor, ...HOT_READS.map((read) => site.target(read))];
  const rounds = await inRounds(targets, ROUNDS, (target) => callsPerSecond(target, 0.6));
  floor.stop();
  await site.stop();

  const [floorRate, ...rates] = rounds.map((each) => percentile(each, 0.5));
  const figures: Figures = { Floor: { 'calls/s': figure(floorRate) } };
  for (const [index, read] of HOT_READS.entries()) {
    const share = rates[index] / floorRate;
    figures[labelOf(read)] = {
      'calls/s': figure(rates[index]),
      'of floor': judged(figure(share, 2), share >= GOALS.shareOfFloor),
    };
  }
  return figures;
}

export async function measureLatency(full: Stored, tenth: Stored) {
  const sites = [await runSite(full), await runSite(tenth)];
  const floor = await runFloor(sites[0]);
  const readsOf = ({ sizes }: Stored) => [...SEARCHES, ...pagesOf(sizes)];
  const reads = readsOf(full);
  const targets = reads.flatMap((_, index) => sites.map((site) => site.target(readsOf(site)[index])));
  // The floor gets as much warming as the servers, which share their code between many reads.
  await latencies(floor, targets.length * CALLS_A_ROUND);
  const rounds = await inRounds([floor, ...targets], ROUNDS, (target) => latencies(target, CALLS_A_ROUND));
  floor.stop();
  for (const site of sites) await site.stop();

  const [floorMs, ...times] = rounds.map((each) => percentile(each.flat(), 0.95));
  const figures: Figures = { Floor: { ms: figure(floorMs, 2) } };
  for (const [index, read] of reads.entries()) {
    const [ms, tenthMs] = times.slice(index * 2);
    const [floors, growth] = [ms / floorMs, ms / tenthMs];
    const most = SEARCHES.includes(read) ? GOALS.searchFloors : GOALS.pageFloors;
    figures[labelOf(read)] = {
      ms: figure(ms, 2),
      floors: judged(figure(floors, 1), floors <= most),
      growth: judged(figure(growth, 1), growth <= GOALS.growth),
    };
  }
  return figures;
}
