import { fromPromise } from 'xstate';
import { servicesApi } from '#client/services.ts';
import { type ServiceChange, serviceEditMachine } from '#machines/service-edit.ts';
import type { AdministeredService } from '#model/services/single-sign-on.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { type RunningFlow, useFlow } from '#shared/use-flow.ts';
import { servicePath } from './service-wording.tsx';

type ServiceEditFlow = RunningFlow<typeof serviceEditMachine>;

const { previewServiceLosses, retireService, saveService } = servicesApi.endpoints;

export function describeSaved(change: ServiceChange): string {
  return change.retire
    ? `The service ${change.id} has been retired.`
    : `${change.edit.label} has been saved.`;
}

export function useServiceEdit(before: AdministeredService | undefined): ServiceEditFlow {
  const { call } = useCalls();
  const go = useGoWithFeedback({ replace: true });
  const machine = serviceEditMachine.provide({
    actors: {
      previewLosses: fromPromise(({ input }) =>
        call(
          previewServiceLosses,
          input.retire
            ? input
            : { id: input.id, subscription: input.edit.subscription, levels: input.edit.levels },
        ),
      ),
      save: fromPromise(({ input }): Promise<unknown> =>
        input.retire
          ? call(retireService, { id: input.id })
          : call(saveService, { id: input.id, ...input.edit }),
      ),
    },
    actions: { leave: (_, change) => go(servicePath(change.id), describeSaved(change)) },
  });
  const [state, send] = useFlow(machine, { input: { before } });
  return { state, send };
}
