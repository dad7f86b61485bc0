import { Clock } from 'lucide-react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { authenticationChangesApi } from '#client/authentication-changes.ts';
import { registerCertificateMachine } from '#machines/register-certificate.ts';
import type { Receipt } from '#machines/verified-form.ts';
import { optionalReasonField } from '#model/sign-in/authentication-change.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { InsertCardNotice } from '#shared/sign-in/method-fields.tsx';
import { VerifiedFormFlow } from '#shared/verification/verified-form-flow.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';

const schema = v.object({ reason: optionalReasonField });

/** The server's answer chooses the text, not the site's configuration: automatic approval is not for everyone. */
function registered({ approved }: Receipt): ReactElement {
  if (approved) {
    return (
      <FlowEnd title="Certificate Registered" signInWith="certificate">
        Success! You may now use your PKI digital certificate to log in.
      </FlowEnd>
    );
  }
  return (
    <FlowEnd icon={Clock} tone="brand" title="Waiting for Approval">
      Request submitted. You will be notified when it is approved.
    </FlowEnd>
  );
}

export function RegisterCertificatePage(): ReactElement {
  const { call } = useCalls();
  return (
    <VerifiedFormFlow
      machine={registerCertificateMachine}
      title="Register Certificate"
      allows="register your smart card"
      schema={schema}
      submitLabel="Register Certificate"
      submit={(input) => call(authenticationChangesApi.endpoints.registerCertificate, input)}
      success={registered}
    >
      <InsertCardNotice />
      <TextAreaField
        name="reason"
        label="Reason"
        limit={GENERAL_TEXT_LIMIT}
        optional
        hint="For example, that your card was renewed."
      />
    </VerifiedFormFlow>
  );
}
