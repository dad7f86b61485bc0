import { type AnyActorRef, type InspectionEvent, isMachineSnapshot } from 'xstate';
import { isPersonsMove, type Move } from '#machines/simulation.ts';
import type { Configuration } from '#model/configuration.ts';
import { toFailure } from '#model/failure.ts';
import { type FlowName, FLOWS } from '#workbench/catalogue/flows.ts';
import { maskedInput, maskedMove } from '#workbench/masked.ts';
import { beginning, type Trace } from '#workbench/trace.ts';

/** Where and how a real screen started its machine. */
export interface Occasion {
  flow: FlowName;
  path: string;
  site: Configuration;
  input: unknown;
}

function moveIn(inspected: InspectionEvent): Move | undefined {
  if (inspected.type !== '@xstate.event') return undefined;
  const { event, sourceRef } = inspected;
  if (isPersonsMove(inspected)) return { send: event };

  const [, ending, call] = /^xstate\.(done|error)\.actor\.(.+)/.exec(event.type) ?? [];
  // An invoked machine will end by itself when its own moves are played.
  if (!call || isMachineSnapshot((sourceRef as AnyActorRef).getSnapshot())) return undefined;
  return ending === 'done'
    ? { resolve: call, output: event.output as unknown }
    : { reject: call, failure: toFailure(event.error) };
}

/** An inspector for a real machine. After each move it reports the trace so far, which never holds a secret. */
export function recorder(
  { flow, path, site, input }: Occasion,
  report: (trace: Trace) => void,
): (inspected: InspectionEvent) => void {
  const [start] =
    Object.entries(FLOWS[flow].starts).find(([, { screen }]) => screen?.standsFor.test(path)) ?? [];
  const origin = { ...beginning(flow, { start }), recorded: { site, input: maskedInput(input) } };
  const moves: Move[] = [];
  return (inspected) => {
    const move = moveIn(inspected);
    if (!move) return;
    moves.push(maskedMove(move));
    report({ ...origin, moves: [...moves], at: moves.length });
  };
}
