import { Button, Stack, Text } from '@chakra-ui/react';
import { type ReactElement, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { fromPromise } from 'xstate';
import { proofsApi } from '#client/proofs.ts';
import { freshProofMachine, type ProofAttempt } from '#machines/fresh-proof.ts';
import { type Calls, useCalls } from '#shared/sending/use-calls.ts';
import { useFlow } from '#shared/use-flow.ts';
import { Dialog } from '#ui/dialog.tsx';
import { Loading } from '#ui/loading.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { promptForPasskey } from './passkey-prompt.ts';
import { ProofForm } from './proof-form.tsx';

const { beginPasskeyProof, giveCardProof, giveProof, listProofMethods } = proofsApi.endpoints;

async function sendProof(call: Calls['call'], { proof, challenge }: ProofAttempt): Promise<unknown> {
  if (proof.use === 'certificate') return call(giveCardProof, undefined);
  if (proof.use !== 'passkey') return call(giveProof, { ...proof, challenge });
  return call(giveProof, { passkey: await promptForPasskey(() => call(beginPasskeyProof, undefined)) });
}

export function FreshProofDialog({
  onSettle,
}: {
  onSettle: (isProved: boolean) => void;
}): ReactElement | null {
  const { call } = useCalls();
  const [state, send] = useFlow(
    freshProofMachine.provide({
      actors: {
        listMethods: fromPromise(async () => (await call(listProofMethods, undefined)).methods),
        giveProof: fromPromise(({ input }) => sendProof(call, input)),
      },
      actions: { settle: (_, { isProved }) => onSettle(isProved) },
    }),
  );
  // The page that asked has gone, and with it any place to show the secret that its call would make.
  const { pathname } = useLocation();
  const [askedAt] = useState(pathname);
  useEffect(() => {
    if (pathname !== askedAt) send({ type: 'cancel' });
  }, [pathname, askedAt, send]);

  if (state.status === 'done') return null;
  const { methods, failure } = state.context;
  const cancel = (): void => send({ type: 'cancel' });
  return (
    <Dialog title="Confirm that it is you" onClose={cancel} buttons={false}>
      <Stack gap="5">
        <Text color="fg.muted">This change is a sensitive one. It goes ahead as soon as you confirm.</Text>
        {state.matches('loading') && <Loading />}
        {state.matches('unavailable') && (
          <>
            <FailureNotice failure={failure} />
            <Button onClick={() => send({ type: 'retry' })}>Try again</Button>
          </>
        )}
        {state.matches('proof') && (
          <ProofForm
            methods={methods}
            busy={state.hasTag('busy')}
            failure={failure}
            onProve={(proof) => send({ type: 'prove', proof })}
          />
        )}
        <Button variant="ghost" colorPalette="gray" mt="-2" onClick={cancel}>
          Cancel
        </Button>
      </Stack>
    </Dialog>
  );
}
