import { useEffect, useState } from 'react';
import type { Simulation } from '#machines/simulation.ts';
import { beginning, fromFragment, replay, toFragment, type Trace } from './trace.ts';

export interface Run {
  trace: Trace;
  simulation: Simulation;
  /** The states and transitions passed since the page was opened, in any run. */
  visited: ReadonlySet<string>;
  /** Why the link could not be followed. */
  problem?: string;
}

function runOf(trace: Trace, earlier: ReadonlySet<string>): Run {
  const simulation = replay(trace);
  return { trace, simulation, visited: new Set([...earlier, ...simulation.visited]) };
}

function runFromAddress(earlier: ReadonlySet<string>): Run {
  try {
    return runOf(fromFragment(window.location.hash), earlier);
  } catch (error) {
    return {
      ...runOf(beginning('login'), earlier),
      problem: error instanceof Error ? error.message : String(error),
    };
  }
}

/** Keeps one simulation, its trace and the address in step, whether a move comes from a button or from the screen. */
export function useRun(): Run & { load: (trace: Trace) => void } {
  const [run, setRun] = useState(() => runFromAddress(new Set()));
  const { simulation, trace, problem } = run;

  useEffect(
    () =>
      simulation.watch(() => {
        const moves = [...simulation.moves];
        const passed = [...simulation.visited];
        setRun((last) => ({
          simulation,
          trace: { ...last.trace, moves, at: moves.length },
          visited: new Set([...last.visited, ...passed]),
        }));
      }),
    [simulation],
  );
  useEffect(() => {
    if (!problem) window.history.replaceState(null, '', toFragment(trace));
  }, [trace, problem]);
  useEffect(() => {
    const follow = (): void => setRun((last) => runFromAddress(last.visited));
    window.addEventListener('hashchange', follow);
    return () => window.removeEventListener('hashchange', follow);
  }, []);

  return { ...run, load: (next) => setRun((last) => runOf(next, last.visited)) };
}
