import { Button } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router';
import { fromPromise } from 'xstate';
import { applicationsApi } from '#client/applications.ts';
import { statusCheckMachine } from '#machines/status-check.ts';
import type { ApplicationStatus } from '#model/requests/requests.ts';
import { proofFromFragment } from '#model/sign-in/codes.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useFlow } from '#shared/use-flow.ts';
import { useVerification } from '#shared/verification/use-verification.ts';
import { VerifiedSteps } from '#shared/verification/verified-steps.tsx';
import { Loading } from '#ui/loading.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { Sheet } from '#ui/surface.tsx';
import { Answered, Decided, Question, Waiting } from './status-views.tsx';

const TITLE = 'Check Account Request Status';

export function StatusCheckPage(): ReactElement {
  const { call } = useCalls();
  const { verification, challenge } = useVerification();
  const { getApplicationStatus, answerQuestion } = applicationsApi.endpoints;
  const machine = statusCheckMachine.provide({
    actors: {
      verification,
      readStatus: fromPromise(({ input }): Promise<ApplicationStatus> => call(getApplicationStatus, input)),
      sendAnswer: fromPromise(({ input }): Promise<unknown> => call(answerQuestion, input)),
    },
  });
  const [state, send] = useFlow(machine, { input: { link: proofFromFragment(useLocation().hash) } });
  const { application, answer, failure } = state.context;
  const verifyAgain = (): void => send({ type: 'verifyAgain' });

  function view(): ReactElement {
    if (state.matches('unreadable')) {
      return (
        <SheetPage title={TITLE}>
          <FailureNotice failure={failure} />
          <Button onClick={verifyAgain}>Start again</Button>
        </SheetPage>
      );
    }
    if (state.matches('waiting')) return <Waiting />;
    if (state.matches('answered')) return <Answered />;
    if (state.matches('decided') && application) return <Decided {...application} />;
    if (state.matches('question') && application) {
      return (
        <Question
          question={application.comment}
          draft={answer}
          busy={state.hasTag('busy')}
          failure={failure}
          onAnswer={(text) => send({ type: 'answer', answer: text })}
          onVerifyAgain={verifyAgain}
        />
      );
    }
    return (
      <Sheet>
        <Loading />
      </Sheet>
    );
  }
  return (
    <VerifiedSteps
      state={state}
      challenge={challenge}
      title={TITLE}
      introduction="Enter the email address that you applied with. We will mail you a code."
    >
      {view()}
    </VerifiedSteps>
  );
}
