import { CircleCheck, LifeBuoy } from 'lucide-react';
import type { ReactElement } from 'react';
import { securIdApi } from '#client/securid.ts';
import { newPinMachine } from '#machines/new-pin.ts';
import { newPinSchema } from '#model/sign-in/securid.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { BackToSignIn } from '#shared/sign-in/back-to-sign-in.tsx';
import { ContactLink } from '#shared/site/contact-link.tsx';
import { useSite } from '#shared/site/site.ts';
import { expectSignInWith } from '#shared/storage/preferences.ts';
import { VerifiedFormFlow } from '#shared/verification/verified-form-flow.tsx';
import { Outcome } from '#ui/outcome.tsx';
import { NewPinField } from './new-pin-field.tsx';

const TITLE = 'Set New PIN';
const signIn = <BackToSignIn variant="outline" onClick={() => expectSignInWith('securid')} />;

export function SetNewPinPage(): ReactElement {
  const { call } = useCalls();
  const site = useSite();
  if (site.securid_verifier === 'radius-with-pin') {
    return (
      <Outcome icon={LifeBuoy} tone="brand" title={TITLE} action={signIn}>
        Your PIN is kept by this site's SecurID server. Contact <ContactLink /> to have it cleared. Then sign
        in with your one-time code alone, and you will be asked to choose a new one.
      </Outcome>
    );
  }
  return (
    <VerifiedFormFlow
      machine={newPinMachine}
      title={TITLE}
      allows="choose a new PIN"
      schema={newPinSchema(site)}
      submitLabel="Set PIN"
      submit={(input) => call(securIdApi.endpoints.setNewPin, input)}
      success={() => (
        <Outcome icon={CircleCheck} tone="green" title="PIN Updated" action={signIn}>
          Your PIN has been updated.
        </Outcome>
      )}
    >
      <NewPinField />
    </VerifiedFormFlow>
  );
}
