import type { ReactElement } from 'react';
import { authenticationChangesApi } from '#client/authentication-changes.ts';
import { rsaMachine } from '#machines/rsa.ts';
import { type Failure, toFailure } from '#model/failure.ts';
import { RSA_CLIENT_REASON, securIdClientSchema } from '#model/sign-in/securid.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { SecurIdClientFields } from '#shared/sign-in/securid-client-fields.tsx';
import { VerifiedFormFlow } from '#shared/verification/verified-form-flow.tsx';

function registrationFailed(error: unknown): never {
  const failure = toFailure(error);
  // An earlier registration is pending, so nothing has failed and trying again would not help.
  if (failure.code === 409) throw failure;
  const message = `RSA client device registration failed. Please try again. ${failure.message}`;
  throw { ...failure, message } satisfies Failure;
}

const submitted = (
  <FlowEnd title="Thank you">
    Request successfully submitted. You will be contacted when your account is updated.
  </FlowEnd>
);

export function RegisterRsaClientPage(): ReactElement {
  const { call } = useCalls();
  const { registerRsaClient } = authenticationChangesApi.endpoints;
  return (
    <VerifiedFormFlow
      machine={rsaMachine}
      title="Register RSA Client"
      allows="register the computer on which your authenticator runs"
      schema={securIdClientSchema}
      submitLabel="Submit Request"
      submit={(input) =>
        call(registerRsaClient, { ...input, reason: RSA_CLIENT_REASON }).catch(registrationFailed)
      }
      success={() => submitted}
    >
      <SecurIdClientFields />
    </VerifiedFormFlow>
  );
}
