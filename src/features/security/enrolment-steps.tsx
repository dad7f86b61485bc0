import { Button, Clipboard, Grid, SimpleGrid, Stack } from '@chakra-ui/react';
import { Check, Copy, Download } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { APP_DIGITS, appCodeSchema } from '#model/sign-in/factors.ts';
import { passkeyNameSchema } from '#model/sign-in/passkeys.ts';
import { Seed } from '#shared/sign-in/seed.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { TextField } from '#ui/forms/fields.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/forms/form.tsx';
import { Notice } from '#ui/notice.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { saveFile } from '#ui/save-file.ts';
import { Step } from '#ui/step.tsx';
import { useLeavingWarning } from '#ui/use-leaving-warning.ts';
import type { Enrolment } from './use-enrolment.ts';

function FormEnd({ state, send, label }: Enrolment & { label: string }): ReactElement {
  return (
    <>
      <FormFailure />
      <Stack gap="3">
        <SubmitButton>{label}</SubmitButton>
        <Button variant="ghost" disabled={state.hasTag('busy')} onClick={() => send({ type: 'cancel' })}>
          Cancel
        </Button>
      </Stack>
    </>
  );
}

function NewPasskey({ state, send }: Enrolment): ReactElement {
  return (
    <SheetPage
      title="Add a Passkey"
      description="Your browser will ask where to keep it: on this device, on your phone, in a password manager or on a security key."
    >
      <Form
        schema={passkeyNameSchema}
        busy={state.hasTag('busy')}
        failure={state.context.failure}
        onSubmit={({ name }) => send({ type: 'name', name })}
      >
        <TextField
          name="name"
          label="Name"
          hint="So that you know it later, such as Work laptop."
          autoComplete="off"
        />
        <FormEnd state={state} send={send} label="Create Passkey" />
      </Form>
    </SheetPage>
  );
}

function NewApp({ state, send }: Enrolment): ReactElement {
  const { offered, failure } = state.context;
  return (
    <SheetPage
      title="Set Up an Authenticator App"
      description="Scan this with any authenticator app, and let no one else see it."
    >
      {offered && <Seed {...offered} digits={APP_DIGITS} />}
      <Form
        schema={appCodeSchema}
        busy={state.hasTag('busy')}
        failure={failure}
        onSubmit={({ code }) => send({ type: 'confirm', code })}
      >
        <TextField
          name="code"
          label="Code"
          hint="The 6 digits that the app shows now."
          inputMode="numeric"
          autoComplete="one-time-code"
        />
        <FormEnd state={state} send={send} label="Finish" />
      </Form>
    </SheetPage>
  );
}

function RecoveryCodes({ state, send }: Enrolment): ReactElement {
  useLeavingWarning(true);
  const codes = state.context.recoveryCodes;
  const text = [`Recovery codes of ${useSession().username} at ${useSite().brand}`, '', ...codes, ''].join(
    '\n',
  );
  return (
    <SheetPage
      title="Save Your Recovery Codes"
      description="Each of them stands in once for your second factor, should you lose it."
    >
      <Notice status="warning">Keep them apart from your token. They will not be shown again.</Notice>
      <Grid
        as="ul"
        aria-label="Recovery codes"
        translate="no"
        gap="1"
        py="3"
        rounded="l2"
        bg="bg.muted"
        fontFamily="mono"
        textStyle={{ base: 'xs', sm: 'sm' }}
        textAlign="center"
      >
        {codes.map((code, index) => (
          <li key={index}>{code}</li>
        ))}
      </Grid>
      <SimpleGrid columns={2} gap="3">
        <Clipboard.Root value={text}>
          <Clipboard.Context>
            {({ copy, copied }) => (
              <Button variant="outline" w="full" onClick={copy} aria-live="polite">
                {copied ? <Check /> : <Copy />} {copied ? 'Copied' : 'Copy'}
              </Button>
            )}
          </Clipboard.Context>
        </Clipboard.Root>
        <Button variant="outline" onClick={() => saveFile('recovery-codes.txt', [text], 'text/plain')}>
          <Download /> Download
        </Button>
        <Button gridColumn="1 / -1" onClick={() => send({ type: 'done' })}>
          I Have Saved Them
        </Button>
      </SimpleGrid>
    </SheetPage>
  );
}

/** Shows `children`, the page from which an enrolment starts, or else the enrolment's present step. */
export function EnrolmentSteps({
  children,
  ...enrolment
}: Enrolment & { children: ReactNode }): ReactElement {
  const step = (['passkey', 'app', 'codes'] as const).find((name) => enrolment.state.matches(name));
  return (
    <Step name={step ?? 'overview'}>
      {!step && children}
      {step === 'passkey' && <NewPasskey {...enrolment} />}
      {step === 'app' && <NewApp {...enrolment} />}
      {step === 'codes' && <RecoveryCodes {...enrolment} />}
    </Step>
  );
}
