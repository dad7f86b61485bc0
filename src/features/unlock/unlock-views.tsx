import { Button, Stack, Text } from '@chakra-ui/react';
import { CircleX, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { REASON_LIMIT, unlockRequestSchema } from '#model/accounts/account-reasons.ts';
import type { Failure } from '#model/failure.ts';
import { BackToSignIn } from '#shared/sign-in/back-to-sign-in.tsx';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { TextField } from '#ui/forms/fields.tsx';
import { Form, SubmitButton } from '#ui/forms/form.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Outcome } from '#ui/outcome.tsx';
import { SheetPage } from '#ui/panel.tsx';

export const UNLOCK_TITLE = 'Request Account Unlock';

interface UnlockFormProps {
  email: string;
  reason: string;
  busy: boolean;
  onSubmit: (reason: string) => void;
}

export function UnlockForm({ email, reason, busy, onSubmit }: UnlockFormProps): ReactElement {
  return (
    <SheetPage title={UNLOCK_TITLE} description="Tell the staff why your account should be unlocked.">
      <Form
        schema={unlockRequestSchema}
        initialValues={{ email, reason }}
        busy={busy}
        onSubmit={(values) => onSubmit(values.reason)}
      >
        <TextField name="email" label="Email" readOnly unmarked variant="subtle" />
        <TextAreaField name="reason" label="Reason" limit={REASON_LIMIT} />
        <SubmitButton>Submit Request</SubmitButton>
        <BackToSignIn />
      </Form>
    </SheetPage>
  );
}

export function UnlockReceived(): ReactElement {
  return (
    <FlowEnd title="Request Received">
      Your unlock account request has been received. The approval process may take a few days.
    </FlowEnd>
  );
}

interface UnlockFailureProps {
  failure: Failure | undefined;
  onContinue: () => void;
}

function RetryOrSignIn({ label, onContinue }: { label: string; onContinue: () => void }): ReactElement {
  return (
    <Stack gap="3">
      <Button onClick={onContinue}>{label}</Button>
      <BackToSignIn />
    </Stack>
  );
}

export function UnlockUnable({ failure, onContinue }: UnlockFailureProps): ReactElement {
  const action = <RetryOrSignIn label="Get a new code" onContinue={onContinue} />;
  return (
    <Outcome icon={TriangleAlert} tone="orange" title="Unable to Submit" action={action}>
      <Text>Unlock request cannot be submitted at this time.</Text> <Text>{failure?.message}</Text>
    </Outcome>
  );
}

export function UnlockError({ failure, onContinue }: UnlockFailureProps): ReactElement {
  const action = <RetryOrSignIn label="Try again" onContinue={onContinue} />;
  return (
    <Outcome icon={CircleX} tone="red" title="Your request was not sent" action={action}>
      {failure?.message}
    </Outcome>
  );
}
