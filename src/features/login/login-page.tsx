import { Box, Button, Heading, Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useSite } from '#shared/site.ts';
import { Loading } from '#ui/loading.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { useDocumentTitle } from '#ui/page.tsx';
import { Sheet } from '#ui/panel.tsx';
import { Step } from '#ui/step.tsx';
import { ChallengeForm } from './challenge-form.tsx';
import { SignInPanel } from './sign-in-panel.tsx';
import { type Login, useLogin } from './use-login.ts';

function LoginStep(login: Login): ReactElement {
  const { state, send } = login;
  if (state.matches('loading') || state.matches('signedIn')) return <Loading />;
  if (state.matches({ signIn: 'challenge' })) {
    return (
      <Step name={`challenge ${state.context.question?.challenge}`}>
        <ChallengeForm {...login} />
      </Step>
    );
  }
  if (state.matches('signIn')) {
    return (
      <Step name="signIn">
        <SignInPanel {...login} />
      </Step>
    );
  }
  if (state.matches('unavailable')) {
    return (
      <Step name="unavailable">
        <Stack gap="5">
          <FailureNotice failure={state.context.failure} />
          <Button onClick={() => send({ type: 'retry' })}>Try again</Button>
        </Stack>
      </Step>
    );
  }
  return (
    <Step name="agreement">
      <Stack gap="5">
        <Heading as="h2" size="lg">
          Before you sign in
        </Heading>
        <Box textStyle="sm" whiteSpace="pre-wrap" overflowWrap="anywhere">
          {state.context.agreement.trim()}
        </Box>
        <Button onClick={() => send({ type: 'agree' })}>I Agree</Button>
      </Stack>
    </Step>
  );
}

export function LoginPage(): ReactElement {
  const { brand } = useSite();
  const login = useLogin();
  useDocumentTitle();
  return (
    <>
      <Heading as="h1" size={{ base: '2xl', md: '3xl' }} textAlign="center" mb="6" overflowWrap="anywhere">
        {brand} Website
      </Heading>
      <Sheet>
        <LoginStep {...login} />
      </Sheet>
    </>
  );
}
