import type { ReactElement } from 'react';
import { useLocation } from 'react-router';
import { fromPromise } from 'xstate';
import { securIdApi } from '#client/securid.ts';
import { enrolmentMachine, type OfferedSeed } from '#machines/enrolment.ts';
import { proofFromFragment } from '#model/sign-in/codes.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useFlow } from '#shared/use-flow.ts';
import { useVerification } from '#shared/verification/use-verification.ts';
import { VerifiedSteps } from '#shared/verification/verified-steps.tsx';
import { Enrolled, ENROLMENT_TITLE, Introduction, Scan } from './enrolment-views.tsx';

export function EnrolmentPage(): ReactElement {
  const { call } = useCalls();
  const { verification, challenge } = useVerification();
  const { beginEnrolment, finishEnrolment } = securIdApi.endpoints;
  const machine = enrolmentMachine.provide({
    actors: {
      verification,
      begin: fromPromise(({ input }): Promise<OfferedSeed> => call(beginEnrolment, input)),
      finish: fromPromise(({ input }): Promise<unknown> => call(finishEnrolment, input)),
    },
  });
  const [state, send] = useFlow(machine, { input: { link: proofFromFragment(useLocation().hash) } });
  const { proof, offered, failure } = state.context;
  const step = { busy: state.hasTag('busy'), failure, onVerifyAgain: () => send({ type: 'verifyAgain' }) };

  return (
    <VerifiedSteps
      state={state}
      challenge={challenge}
      title={ENROLMENT_TITLE}
      introduction="Enter the email address of your approved account. We will mail you a code that lets you set it up."
    >
      {state.matches('introduction') && (
        <Introduction {...step} email={proof.email} onBegin={() => send({ type: 'begin' })} />
      )}
      {state.matches('scanning') && offered && (
        <Scan {...step} offered={offered} onConfirm={(enrolment) => send({ type: 'confirm', enrolment })} />
      )}
      {state.matches('enrolled') && <Enrolled />}
    </VerifiedSteps>
  );
}
