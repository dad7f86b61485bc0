import { fromPromise } from 'xstate';
import { selfServiceApi } from '#client/self-service.ts';
import { emailChangeMachine } from '#machines/email-change.ts';
import { toFailure } from '#model/failure.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { type RunningFlow, useFlow } from '#shared/use-flow.ts';

type EmailChangeFlow = RunningFlow<typeof emailChangeMachine>;

const { checkEmailInUse, requestEmailChange } = selfServiceApi.endpoints;

/** Runs the email-change machine against the real API and router. */
export function useEmailChange(username: string, returnTo: string): EmailChangeFlow {
  const { call } = useCalls();
  const go = useGoWithFeedback({ replace: true });
  const machine = emailChangeMachine.provide({
    actors: {
      checkAddress: fromPromise(async ({ input }) => {
        try {
          await call(checkEmailInUse, input);
          return { isInUse: true };
        } catch (error) {
          // The server answers 404 for an address that no one uses.
          if (toFailure(error).code === 404) return { isInUse: false };
          throw error;
        }
      }),
      requestChange: fromPromise(({ input }) => call(requestEmailChange, { username, ...input })),
    },
    actions: {
      leave: (_, { email }) =>
        go(returnTo, `Email change request sent. A confirmation link has been mailed to ${email}.`),
    },
  });
  const [state, send] = useFlow(machine);
  return { state, send };
}
