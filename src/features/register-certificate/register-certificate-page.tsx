import { CircleCheck, Clock } from 'lucide-react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { authenticationChangesApi } from '#client/authentication-changes.ts';
import { registerCertificateMachine } from '#machines/register-certificate.ts';
import type { Receipt } from '#machines/verified-form.ts';
import { optionalReasonField } from '#model/sign-in/authentication-change.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { BackToSignIn } from '#shared/sign-in/back-to-sign-in.tsx';
import { InsertCardNotice } from '#shared/sign-in/method-fields.tsx';
import { expectSignInWith } from '#shared/storage/preferences.ts';
import { VerifiedFormFlow } from '#shared/verification/verified-form-flow.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Outcome } from '#ui/outcome.tsx';

const schema = v.object({ reason: optionalReasonField });

/** The server's answer chooses the text, not the site's configuration: automatic approval is not for everyone. */
function registered({ approved }: Receipt): ReactElement {
  if (approved) {
    const signIn = <BackToSignIn variant="outline" onClick={() => expectSignInWith('certificate')} />;
    return (
      <Outcome icon={CircleCheck} tone="green" title="Certificate Registered" action={signIn}>
        Success! You may now use your PKI digital certificate to log in.
      </Outcome>
    );
  }
  return (
    <Outcome
      icon={Clock}
      tone="brand"
      title="Waiting for Approval"
      action={<BackToSignIn variant="outline" />}
    >
      Request submitted. You will be notified when it is approved.
    </Outcome>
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
