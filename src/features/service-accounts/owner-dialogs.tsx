import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import * as v from 'valibot';
import { groupsApi } from '#client/groups.ts';
import { serviceAccountsApi } from '#client/service-accounts.ts';
import { optionalReasonField, REASON_LIMIT, reasonField } from '#model/accounts/account-reasons.ts';
import { nextPeriod } from '#model/accounts/renewal-period.ts';
import {
  type ServiceAccount,
  type ServiceAccountDetails,
  serviceAccountDetailsSchema,
  serviceAccountPath,
  serviceAccountRequestSchema,
} from '#model/accounts/service-accounts.ts';
import type { Failure } from '#model/failure.ts';
import { useFeedback } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSite } from '#shared/site/site.ts';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { FormDialog } from '#ui/forms/form-dialog.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { type Expected, useExpected } from '#ui/forms/use-expected.ts';
import { DetailFields } from './service-account-fields.tsx';

const { updateServiceAccount, renewServiceAccount, closeServiceAccount } = serviceAccountsApi.endpoints;

const NO_SUCH_GROUP: Failure = { message: 'Not found', fields: { user_group: 'No group has this ID.' } };

interface OwnerDialogProps {
  account: ServiceAccount;
  onClose: () => void;
}

function EditDialog({ account: { username, name, reason }, onClose }: OwnerDialogProps): ReactElement {
  const expectedAfter = useExpected({ name, reason });
  const { call } = useCalls();
  const { submit, ...submission } = useSubmit(async (details: ServiceAccountDetails & Expected) => {
    await call(updateServiceAccount, { username, ...details });
    onClose();
  });
  return (
    <FormDialog
      title={`Edit ${username}`}
      submitLabel="Save"
      schema={serviceAccountDetailsSchema}
      initialValues={{ name, reason }}
      onSubmit={(details) => submit({ ...details, expected: expectedAfter(submission.failure) })}
      {...submission}
      onClose={onClose}
    >
      <DetailFields />
    </FormDialog>
  );
}

function RenewDialog({ account: { username }, onClose }: OwnerDialogProps): ReactElement {
  const { call } = useCalls();
  const show = useFeedback();
  const period = nextPeriod(useSite());
  const { submit, ...submission } = useSubmit(async ({ reason }: { reason: string }) => {
    await call(renewServiceAccount, { username, reason });
    onClose();
    show(`${username} has been renewed for ${period}.`);
  });
  return (
    <FormDialog
      title={`Renew ${username}?`}
      submitLabel="Renew"
      schema={v.object({ reason: optionalReasonField })}
      onSubmit={submit}
      {...submission}
      onClose={onClose}
    >
      <p>
        You certify that it is still needed for {period}. Its keys, tokens and memberships keep their own end
        dates.
      </p>
      <TextAreaField name="reason" label="Reason" limit={REASON_LIMIT} optional />
    </FormDialog>
  );
}

function CloseDialog({ account: { username }, onClose }: OwnerDialogProps): ReactElement {
  const { call } = useCalls();
  const show = useFeedback();
  const { submit, ...submission } = useSubmit(async ({ reason }: { reason: string }) => {
    await call(closeServiceAccount, { username, reason });
    onClose();
    show(`${username} has been closed.`);
  });
  return (
    <FormDialog
      title={`Close ${username}?`}
      submitLabel="Close Account"
      destructive
      schema={v.object({ reason: reasonField })}
      onSubmit={submit}
      {...submission}
      onClose={onClose}
    >
      <p>
        This cannot be undone: it loses its keys, tokens and groups at once, and its username is never used
        again.
      </p>
      <TextAreaField name="reason" label="Reason" limit={REASON_LIMIT} />
    </FormDialog>
  );
}

function JoinDialog({ account: { username, user_group }, onClose }: OwnerDialogProps): ReactElement {
  const { read } = useCalls();
  const navigate = useNavigate();
  const { submit, failure, busy } = useSubmit(async ({ user_group: typed }: { user_group: string }) => {
    const { id } = await read(groupsApi.endpoints.getGroup, { id: typed });
    await navigate(`${serviceAccountPath(username)}/groups/${id}`);
  });
  return (
    <FormDialog
      title={`Add ${username} to a group`}
      submitLabel="Continue"
      schema={v.pick(serviceAccountRequestSchema, ['user_group'])}
      initialValues={{ user_group: user_group ?? '' }}
      onSubmit={submit}
      busy={busy}
      failure={failure?.code === 404 ? NO_SUCH_GROUP : failure}
      onClose={onClose}
    >
      <TextField
        name="user_group"
        label="Group ID"
        hint="Where you are not an admin, that group's admins decide."
        {...VERBATIM}
      />
    </FormDialog>
  );
}

export const OWNER_DIALOGS = { edit: EditDialog, renew: RenewDialog, close: CloseDialog, join: JoinDialog };
