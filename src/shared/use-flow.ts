import { useMachine } from '@xstate/react';
import { createContext, use } from 'react';
import type { Actor, AnyStateMachine, SnapshotFrom } from 'xstate';

/**
 * The hook that runs a screen's machine. The workbench replaces it, so that QA can step the machine by hand. The value
 * must not change while a screen is mounted.
 */
export const FlowRunnerContext = createContext(useMachine);

/** What a screen's views are given of its machine. */
export interface RunningFlow<Machine extends AnyStateMachine> {
  state: SnapshotFrom<Machine>;
  send: Actor<Machine>['send'];
}

/** How every screen runs its machine. */
export const useFlow: typeof useMachine = (machine, ...options) =>
  use(FlowRunnerContext)(machine, ...options);
