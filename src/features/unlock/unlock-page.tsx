import type { ReactElement } from 'react';
import { useLocation } from 'react-router';
import { fromPromise } from 'xstate';
import { selfServiceApi } from '#client/self-service.ts';
import { unlockMachine } from '#machines/unlock.ts';
import { proofFromFragment } from '#model/sign-in/codes.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useFlow } from '#shared/use-flow.ts';
import { useVerification } from '#shared/verification/use-verification.ts';
import { VerifiedSteps } from '#shared/verification/verified-steps.tsx';
import { UNLOCK_TITLE, UnlockError, UnlockForm, UnlockReceived, UnlockUnable } from './unlock-views.tsx';

export function UnlockPage(): ReactElement {
  const { call } = useCalls();
  const { verification, challenge } = useVerification();
  const machine = unlockMachine.provide({
    actors: {
      verification,
      requestUnlock: fromPromise(({ input }): Promise<unknown> =>
        call(selfServiceApi.endpoints.requestUnlock, input),
      ),
    },
  });
  const [state, send] = useFlow(machine, { input: { link: proofFromFragment(useLocation().hash) } });
  const { proof, reason, failure } = state.context;

  return (
    <VerifiedSteps
      state={state}
      challenge={challenge}
      title={UNLOCK_TITLE}
      introduction="Enter your account's email address. We will mail you a code that lets you ask for an unlock."
    >
      {state.matches('form') && (
        <UnlockForm
          email={proof.email}
          reason={reason}
          busy={state.hasTag('busy')}
          onSubmit={(typed) => send({ type: 'submit', reason: typed })}
        />
      )}
      {state.matches('success') && <UnlockReceived />}
      {state.matches('unable') && (
        <UnlockUnable failure={failure} onContinue={() => send({ type: 'verifyAgain' })} />
      )}
      {state.matches('error') && <UnlockError failure={failure} onContinue={() => send({ type: 'retry' })} />}
    </VerifiedSteps>
  );
}
