import { LifeBuoy } from 'lucide-react';
import type { ReactElement } from 'react';
import { securIdApi } from '#client/securid.ts';
import { newPinMachine } from '#machines/new-pin.ts';
import { newPinSchema } from '#model/sign-in/securid.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { ContactLink } from '#shared/site/contact-link.tsx';
import { useSite } from '#shared/site/site.ts';
import { VerifiedFormFlow } from '#shared/verification/verified-form-flow.tsx';
import { NewPinField } from './new-pin-field.tsx';

const TITLE = 'Set New PIN';

export function SetNewPinPage(): ReactElement {
  const { call } = useCalls();
  const site = useSite();
  if (site.securid_verifier === 'radius-with-pin') {
    return (
      <FlowEnd icon={LifeBuoy} tone="brand" title={TITLE} signInWith="securid">
        Your PIN is kept by this site's SecurID server. Contact <ContactLink /> to have it cleared. Then sign
        in with your one-time code alone, and you will be asked to choose a new one.
      </FlowEnd>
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
        <FlowEnd title="PIN Updated" signInWith="securid">
          Your PIN has been updated.
        </FlowEnd>
      )}
    >
      <NewPinField />
    </VerifiedFormFlow>
  );
}
