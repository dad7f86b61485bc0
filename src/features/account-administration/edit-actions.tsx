import { Button, Stack } from '@chakra-ui/react';
import { AtSign, CalendarX, Mail, Pencil } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { accountAdministrationApi } from '#client/account-administration.ts';
import type { Account } from '#model/accounts/account.ts';
import { type NameCorrection, nameCorrectionSchema } from '#model/accounts/profile.ts';
import { NameFields } from '#shared/accounts/identity-fields.tsx';
import { useFeedback } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { Dialog, DialogButtons } from '#ui/dialog.tsx';
import { FormDialog } from '#ui/forms/form-dialog.tsx';
import { type Expected, useExpected } from '#ui/forms/use-expected.ts';
import { ButtonLink } from '#ui/links.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { EndDateDialog } from './end-date-dialog.tsx';

const { correctName, resendEnrolment } = accountAdministrationApi.endpoints;

interface EditDialogProps {
  account: Account;
  onClose: () => void;
}

function NameDialog({ account, onClose }: EditDialogProps): ReactElement {
  const { username, first_name, last_name } = account;
  const expectedAfter = useExpected({ first_name, last_name });
  const { call } = useCalls();
  const show = useFeedback();
  const { submit, ...submission } = useSubmit(async (name: NameCorrection & Expected) => {
    await call(correctName, { username, ...name });
    onClose();
    show(`The name of ${username} has been corrected.`);
  });
  return (
    <FormDialog
      title={`Correct the name of ${username}`}
      submitLabel="Save Name"
      schema={nameCorrectionSchema}
      initialValues={account}
      onSubmit={(name) => submit({ ...name, expected: expectedAfter(submission.failure) })}
      {...submission}
      onClose={onClose}
    >
      <NameFields />
    </FormDialog>
  );
}

function EnrolmentDialog({ account: { username, email }, onClose }: EditDialogProps): ReactElement {
  const { call } = useCalls();
  const show = useFeedback();
  const { submit, busy, failure } = useSubmit<void>(async () => {
    await call(resendEnrolment, { username });
    onClose();
    show(`The enrolment mail has been sent to ${email}.`);
  });
  return (
    <Dialog title="Resend the enrolment mail?" onClose={onClose} buttons={false}>
      <Stack gap="5">
        <p>It tells {email} how to set up their sign-in. Their present one works until they do.</p>
        <FailureNotice failure={failure} />
        <DialogButtons onCancel={onClose}>
          <Button loading={busy} loadingText="Send Mail" onClick={() => submit()}>
            Send Mail
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}

export function EditActions({ account }: { account: Account }): ReactElement {
  const [dialog, setDialog] = useState<'name' | 'enrolment' | 'end'>();
  const close = (): void => setDialog(undefined);
  const { actions, username } = account;
  return (
    <>
      {actions.includes('correct-name') && (
        <Button variant="outline" size="sm" onClick={() => setDialog('name')}>
          <Pencil /> Correct Name
        </Button>
      )}
      {actions.includes('change-email') && (
        <ButtonLink to={`/change-email/${username}`} variant="outline" size="sm">
          <AtSign /> Change Email
        </ButtonLink>
      )}
      {actions.includes('resend-enrolment') && (
        <Button variant="outline" size="sm" onClick={() => setDialog('enrolment')}>
          <Mail /> Resend Enrolment
        </Button>
      )}
      {account.may_set_end && (
        <Button variant="outline" size="sm" onClick={() => setDialog('end')}>
          <CalendarX /> End Date
        </Button>
      )}
      {dialog === 'end' && <EndDateDialog account={account} onClose={close} />}
      {dialog === 'name' && <NameDialog account={account} onClose={close} />}
      {dialog === 'enrolment' && <EnrolmentDialog account={account} onClose={close} />}
    </>
  );
}
