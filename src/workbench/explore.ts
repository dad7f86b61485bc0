import type { Move, Simulation } from '#machines/simulation.ts';
import { GENERAL_FAILURES } from './catalogue/failures.ts';
import { type FlowName, FLOWS } from './catalogue/flows.ts';
import { beginning, flavoursOf, replay, restarted, type Trace } from './trace.ts';

export interface Choice {
  label: string;
  move: Move;
}

export function possibleMoves(name: FlowName, simulation: Simulation): Choice[] {
  const { events, calls } = FLOWS[name];
  const sends = Object.entries(events).flatMap(([label, send]) =>
    simulation.can(send) ? { label, move: { send } } : [],
  );
  const endings = Object.keys(simulation.calls).flatMap((call) => [
    ...Object.entries(calls[call]?.succeeds ?? {}).map(([label, output]) => ({
      label,
      move: { resolve: call, output },
    })),
    ...Object.entries({ ...calls[call]?.fails, ...GENERAL_FAILURES }).map(([label, failure]) => ({
      label,
      move: { reject: call, failure },
    })),
  ]);
  return [...sends, ...endings];
}

/** A key that is equal for runs that will behave alike. It leaves out the last failure, which no guard reads. */
function situation(simulation: Simulation): string {
  const contexts = simulation.snapshots.map(({ context }) => context as unknown);
  return (
    simulation.state +
    JSON.stringify(contexts, (field, value: unknown) =>
      field === 'site' || field === 'failure' ? undefined : value,
    )
  );
}

/** Every move from every situation that can follow the origin, shortest traces first. */
function* walk(origin: Trace): Generator<{ trace: Trace; simulation: Simulation }> {
  const queue = [origin];
  const seen = new Set<string>();
  for (const trace of queue) {
    const simulation = replay(trace);
    yield { trace, simulation };
    if (seen.has(situation(simulation))) continue;
    seen.add(situation(simulation));
    for (const { move } of possibleMoves(trace.flow, simulation)) {
      queue.push({ ...trace, moves: [...trace.moves, move], at: trace.at + 1 });
    }
  }
}

/** Walks from each flavour and start, beginning with those of `first`. */
export function* explore(first: Trace): Generator<{ trace: Trace; simulation: Simulation }> {
  const { flow } = first;
  if (first.recorded) yield* walk(restarted(first));
  for (const flavour of new Set([first.flavour, ...flavoursOf(flow)])) {
    for (const start of new Set([first.start, ...Object.keys(FLOWS[flow].starts)])) {
      yield* walk(beginning(flow, { flavour, start }));
    }
  }
}

/** The shortest trace that reaches a state or takes a transition. The flavour and start change only if they must. */
export function shortestTrace(from: Trace, id: string): Trace | undefined {
  for (const { trace, simulation } of explore(from)) {
    if (simulation.visited.has(id)) return trace;
  }
  return undefined;
}
