import * as v from 'valibot';
import { fromPromise } from 'xstate';
import { newSecretMachine } from '#machines/new-secret.ts';
import { type RunningFlow, useFlow } from '#shared/use-flow.ts';
import type { Submission } from '#ui/forms/form.tsx';

export interface NewSecret extends RunningFlow<typeof newSecretMachine> {
  step: 'idle' | 'ordering' | 'shown';
  submission: Submission;
}

/** The machine passes on any order, so `schema` says what this one is. `issue` must keep its answer out of the store. */
export function useNewSecret<Order>(
  schema: v.GenericSchema<unknown, Order>,
  issue: (order: Order) => Promise<string>,
): NewSecret {
  const [state, send] = useFlow(
    newSecretMachine.provide({
      actors: { issue: fromPromise(({ input }) => issue(v.parse(schema, input))) },
    }),
  );
  const step = (['ordering', 'shown'] as const).find((name) => state.matches(name)) ?? 'idle';
  return { state, send, step, submission: { busy: state.hasTag('busy'), failure: state.context.failure } };
}
