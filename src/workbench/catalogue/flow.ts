import type { AnyEventObject, AnyStateMachine } from 'xstate';
import type { Flavour } from '#machines/flavours.ts';
import type { Configuration } from '#model/configuration.ts';
import type { Failure } from '#model/failure.ts';

/** One way to enter a flow. */
export interface Start {
  /** What differs from the flavour's configuration. */
  site?: Partial<Configuration>;
  input: (site: Configuration) => unknown;
  /** For a machine that several screens run: this start's route, and the real paths whose recorded runs it shows. */
  screen?: { path: string; standsFor: RegExp };
}

/** What is shown for a final state that has no screen, because the portal has moved on by then. */
export interface Ending {
  title: string;
  next: string;
}

/** How a call can end, by the label of its button. Any call can also end in one of the general failures. */
export interface Outcomes {
  succeeds: Record<string, unknown>;
  fails?: Record<string, Failure>;
}

/** All that the workbench and the generated tests need to know of a machine beyond its own definition. */
export interface Flow {
  title: string;
  machine: AnyStateMachine;
  /** Its export and its file, for a copied test. */
  source: { name: string; file: string };
  /** The route of its screen. Without one, it is only ever part of another flow's screen. */
  path?: string;
  /** Where its screen exists. By default, in all. */
  flavours?: Flavour[];
  starts: Record<string, Start>;
  /** Sample events, by the label of their button. */
  events: Record<string, AnyEventObject>;
  calls: Record<string, Outcomes>;
  /** By state. Each is given the machine's context. */
  endings?: Record<string, (context: never) => Ending>;
}

/** For the events that carry nothing. */
export function plainEvents(...types: string[]): Flow['events'] {
  return Object.fromEntries(types.map((type) => [type, { type }]));
}
