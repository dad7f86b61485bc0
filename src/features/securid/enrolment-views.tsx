import { Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import type { OfferedSeed } from '#machines/enrolment.ts';
import { type Enrolment, enrolmentSchema } from '#model/sign-in/securid.ts';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { SecurIdDownloads } from '#shared/sign-in/securid-downloads.tsx';
import { Seed } from '#shared/sign-in/seed.tsx';
import { useSite } from '#shared/site/site.ts';
import { VerifiedSubmit } from '#shared/verification/verified-submit.tsx';
import { TextField } from '#ui/forms/fields.tsx';
import { Form, type Submission } from '#ui/forms/form.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { NewPinField } from './new-pin-field.tsx';

export const ENROLMENT_TITLE = 'Set Up Your Authenticator';

interface StepProps extends Submission {
  onVerifyAgain: () => void;
}

const noFields = v.object({});

export function Introduction({
  email,
  onBegin,
  onVerifyAgain,
  ...submission
}: StepProps & { email: string; onBegin: () => void }): ReactElement {
  return (
    <SheetPage title={ENROLMENT_TITLE} description={`For the account with the address ${email}.`}>
      <Form schema={noFields} onSubmit={onBegin} {...submission}>
        <Text textStyle="sm">
          You need an authenticator app that can show 8-digit codes. The next step shows a QR code to scan
          with it. Let no one else see that code.
        </Text>
        <SecurIdDownloads />
        <VerifiedSubmit label="Show QR Code" onVerifyAgain={onVerifyAgain} />
      </Form>
    </SheetPage>
  );
}

export function Scan({
  offered,
  onConfirm,
  onVerifyAgain,
  ...submission
}: StepProps & { offered: OfferedSeed; onConfirm: (enrolment: Enrolment) => void }): ReactElement {
  const site = useSite();
  return (
    <SheetPage
      title={ENROLMENT_TITLE}
      description={`Scan the code, then choose the PIN with which you will sign in as ${offered.username}.`}
    >
      <Seed {...offered} digits={8} />
      <Form schema={enrolmentSchema(site)} onSubmit={onConfirm} {...submission}>
        <NewPinField />
        <TextField
          name="oneTimeCode"
          label="One-Time Code"
          inputMode="numeric"
          autoComplete="one-time-code"
          hint="The 8 digits that your authenticator shows now."
        />
        <VerifiedSubmit label="Finish" onVerifyAgain={onVerifyAgain} />
      </Form>
    </SheetPage>
  );
}

export function Enrolled(): ReactElement {
  return (
    <FlowEnd title="Your Authenticator Is Ready" signInWith="securid">
      Sign in with your PIN and the next code that it shows. Each code works once.
    </FlowEnd>
  );
}
