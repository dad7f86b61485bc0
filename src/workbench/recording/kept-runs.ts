// The tab keeps its runs, because a flow may end by loading another page.
import * as v from 'valibot';

const KEY = 'gatehouse.workbench-runs';
const MOST_RUNS = 10;

const runSchema = v.object({ began: v.number(), id: v.string(), title: v.string(), fragment: v.string() });
export type KeptRun = v.InferOutput<typeof runSchema>;

const storedSchema = v.fallback(v.pipe(v.string(), v.parseJson(), v.array(runSchema)), []);

let runs = v.parse(storedSchema, sessionStorage.getItem(KEY));
const watchers = new Set<() => void>();

/** The one that moved last comes first. */
export const keptRuns = (): KeptRun[] => runs;

export function keepRun(run: KeptRun): void {
  runs = [run, ...runs.filter(({ id }) => id !== run.id)].slice(0, MOST_RUNS);
  sessionStorage.setItem(KEY, JSON.stringify(runs));
  for (const watcher of watchers) watcher();
}

export function watchRuns(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}
