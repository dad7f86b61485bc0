import { useMachine } from '@xstate/react';
import { createContext, use } from 'react';

/** The workbench puts in a hook that hands the screen an actor which QA steps by hand. It never changes under a screen. */
export const FlowRunnerContext = createContext(useMachine);

/** How every screen runs its machine. */
export const useFlow: typeof useMachine = (machine, ...options) =>
  use(FlowRunnerContext)(machine, ...options);
