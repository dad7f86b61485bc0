import * as v from 'valibot';
import { type Flavour, FLAVOURS } from '#machines/flavours.ts';
import { type Move, Simulation } from '#machines/simulation.ts';
import { type Configuration, configurationSchema } from '#model/configuration.ts';
import { FLOW_NAMES, type FlowName, FLOWS } from './catalogue/flows.ts';
import { maskedMove } from './masked.ts';

/** All that it takes to bring a flow to the same state again. */
export interface Trace {
  flow: FlowName;
  flavour: Flavour;
  start: string;
  /** For a run through a real screen. These take the place of the flavour's site and the start's input. */
  recorded?: { site: Configuration; input?: unknown };
  moves: Move[];
  /** How many of the moves are played. The rest lie ahead, after a step back. */
  at: number;
}

export function flavoursOf(flow: FlowName): Flavour[] {
  return FLOWS[flow].flavours ?? (Object.keys(FLAVOURS) as Flavour[]);
}

/** A trace with no moves. If the flow lacks the wanted flavour or start, its first one is used. */
export function beginning(flow: FlowName, wanted: Partial<Pick<Trace, 'flavour' | 'start'>> = {}): Trace {
  const flavours = flavoursOf(flow);
  const starts = Object.keys(FLOWS[flow].starts);
  return {
    flow,
    flavour: flavours.find((flavour) => flavour === wanted.flavour) ?? flavours[0] ?? 'org',
    start: starts.find((start) => start === wanted.start) ?? starts[0] ?? '',
    moves: [],
    at: 0,
  };
}

export function restarted(trace: Trace): Trace {
  return { ...trace, moves: [], at: 0 };
}

export function siteOf({ flow, flavour, start, recorded }: Trace): Configuration {
  return recorded?.site ?? { ...FLAVOURS[flavour], ...FLOWS[flow].starts[start]?.site };
}

export function inputOf(trace: Trace, site = siteOf(trace)): unknown {
  return trace.recorded ? trace.recorded.input : FLOWS[trace.flow].starts[trace.start]?.input(site);
}

/** Throws if the machine no longer allows one of the moves. */
export function replay(trace: Trace): Simulation {
  return new Simulation(FLOWS[trace.flow].machine, inputOf(trace)).play(...trace.moves.slice(0, trace.at));
}

/**
 * What is typed on a screen may be a real secret, and a trace is made to be passed around. A call ends either in one
 * of the catalogue's samples, or in an answer that the recorder has masked.
 */
export function shareable(moves: Move[]): Move[] {
  return moves.map((move) => ('send' in move ? maskedMove(move) : move));
}

export function toFragment({ flow, flavour, start, recorded, moves, at }: Trace): string {
  const parts = new URLSearchParams({
    flow,
    flavour,
    start,
    at: String(at),
    moves: JSON.stringify(shareable(moves)),
  });
  if (recorded) parts.set('recorded', JSON.stringify(recorded));
  return `#${parts.toString()}`;
}

const moveSchema = v.union([
  v.object({ send: v.looseObject({ type: v.string() }) }),
  v.object({ resolve: v.string(), output: v.optional(v.unknown()) }),
  v.object({ reject: v.string(), failure: v.looseObject({ message: v.string() }) }),
]);

const fragmentSchema = v.object({
  flow: v.optional(v.picklist(FLOW_NAMES), 'login'),
  flavour: v.optional(v.picklist(Object.keys(FLAVOURS) as Flavour[])),
  start: v.optional(v.string()),
  recorded: v.optional(
    v.pipe(
      v.string(),
      v.parseJson(),
      v.object({ site: configurationSchema, input: v.optional(v.unknown()) }),
    ),
  ),
  at: v.optional(v.pipe(v.string(), v.digits(), v.transform(Number))),
  moves: v.optional(v.pipe(v.string(), v.parseJson(), v.array(moveSchema)), '[]'),
});

/** Throws if the link is damaged. */
export function fromFragment(fragment: string): Trace {
  const {
    flow,
    recorded,
    moves,
    at = moves.length,
    ...wanted
  } = v.parse(fragmentSchema, Object.fromEntries(new URLSearchParams(fragment.slice(1))));
  return { ...beginning(flow, wanted), recorded, moves, at: Math.min(at, moves.length) };
}
