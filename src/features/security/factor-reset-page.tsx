import { Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { factorsApi } from '#client/factors.ts';
import { factorResetMachine } from '#machines/factor-reset.ts';
import { REASON_LIMIT, reasonField } from '#model/accounts/account-reasons.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { VerifiedFormFlow } from '#shared/verification/verified-form-flow.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';

const schema = v.object({ reason: reasonField });

export function FactorResetPage(): ReactElement {
  const { call } = useCalls();
  return (
    <VerifiedFormFlow
      machine={factorResetMachine}
      title="Request a Factor Reset"
      allows="ask staff to remove your passkeys and second factor"
      schema={schema}
      submitLabel="Submit Request"
      submit={(input) => call(factorsApi.endpoints.requestFactorReset, input)}
      success={() => (
        <FlowEnd title="Request Received">
          Staff will check that it is you, and mail you their decision. Until then, nothing changes.
        </FlowEnd>
      )}
    >
      <Text textStyle="sm">
        If you still have a passkey, your authenticator app or a recovery code, sign in with that instead.
      </Text>
      <TextAreaField
        name="reason"
        label="Reason"
        limit={REASON_LIMIT}
        hint="Say what you lost, and how staff can reach you other than by mail."
      />
    </VerifiedFormFlow>
  );
}
