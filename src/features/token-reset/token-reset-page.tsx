import { Button, Stack } from '@chakra-ui/react';
import { KeyRound } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useDispatch } from 'react-redux';
import { useLocation } from 'react-router';
import { fromPromise } from 'xstate';
import { api } from '#client/api.ts';
import { verificationApi } from '#client/verification.ts';
import { tokenResetMachine } from '#machines/token-reset.ts';
import { type Failure, saysLocked, UNKNOWN_FAILURE } from '#model/failure.ts';
import { proofFromFragment } from '#model/sign-in/codes.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { BackToSignIn } from '#shared/sign-in/back-to-sign-in.tsx';
import { IssuedTokenView } from '#shared/sign-in/issued-token.tsx';
import { useSite } from '#shared/site/site.ts';
import { useFlow } from '#shared/use-flow.ts';
import { useVerification } from '#shared/verification/use-verification.ts';
import { VerifiedSteps } from '#shared/verification/verified-steps.tsx';
import { Checkbox } from '#ui/forms/checkbox.tsx';
import { TextLink } from '#ui/links.tsx';
import { FailureNotice, Notice } from '#ui/notice.tsx';
import { SheetPage } from '#ui/panel.tsx';

interface WarningProps {
  email: string;
  busy: boolean;
  failure: Failure | undefined;
  onGenerate: (keepsAccessTokens: boolean) => void;
  onVerifyAgain: () => void;
}

function Warning({ email, busy, failure, onGenerate, onVerifyAgain }: WarningProps): ReactElement {
  const [revokes, setRevokes] = useState(true);
  const hasDirectory = useSite().has_directory;
  return (
    <SheetPage
      title="Generate Authentication Token"
      description={`For the account with the address ${email}.`}
    >
      <Notice status="warning">
        Make sure you store your authentication token in a secure location. Once generated, any current
        authentication token will be invalidated. Future access to this token will not be possible.
      </Notice>
      <Checkbox
        label={`Also revoke my access tokens${hasDirectory ? ' and directory passwords' : ''}`}
        hint="Whoever had your old token could have made some. API keys go too, and whatever you made for a service account. Builds and scripts that use them will need new ones. Passkeys go unless they are your second factor."
        checked={revokes}
        onChange={setRevokes}
      />
      <FailureNotice
        failure={
          failure?.message === UNKNOWN_FAILURE ? { ...failure, message: 'Failed to generate token' } : failure
        }
      >
        {failure && saysLocked(failure) && <TextLink to="/request-unlock">Request an unlock</TextLink>}
      </FailureNotice>
      <Stack gap="3">
        {failure?.code === 401 ? (
          <Button onClick={onVerifyAgain}>Get a new code</Button>
        ) : (
          <Button loading={busy} loadingText="Generate Token" onClick={() => onGenerate(!revokes)}>
            <KeyRound /> Generate Token
          </Button>
        )}
        <BackToSignIn />
      </Stack>
    </SheetPage>
  );
}

export function TokenResetPage(): ReactElement {
  const { call } = useCalls();
  const dispatch = useDispatch();
  const { verification, challenge } = useVerification();
  const machine = tokenResetMachine.provide({
    actors: {
      verification,
      generateToken: fromPromise(async ({ input }) => {
        const { username, ok: token } = await call(verificationApi.endpoints.generateToken, input);
        // The account's sign-ins have ended, and this browser's may be one of them.
        dispatch(api.util.invalidateTags(['Session']));
        return { username, token };
      }),
    },
  });
  const [state, send] = useFlow(machine, { input: { link: proofFromFragment(useLocation().hash) } });
  const { proof, issued, failure } = state.context;

  return (
    <VerifiedSteps
      state={state}
      challenge={challenge}
      title="Reset Authentication Token"
      introduction="Enter your account's email address. We will mail you a code that lets you generate a new token."
    >
      {state.matches('issued') && issued ? (
        <IssuedTokenView {...issued} />
      ) : (
        <Warning
          email={proof.email}
          busy={state.hasTag('busy')}
          failure={failure}
          onGenerate={(keepsAccessTokens) => send({ type: 'generate', keepsAccessTokens })}
          onVerifyAgain={() => send({ type: 'verifyAgain' })}
        />
      )}
    </VerifiedSteps>
  );
}
