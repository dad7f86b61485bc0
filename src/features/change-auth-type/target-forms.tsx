import type { ReactElement, ReactNode } from 'react';
import type * as v from 'valibot';
import { authenticationChangesApi } from '#client/authentication-changes.ts';
import { needsSponsor } from '#model/accounts/account-application.ts';
import {
  changeToCertificateSchema,
  changeToSecurIdSchema,
  changeToTokenSchema,
} from '#model/sign-in/authentication-change.ts';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { InsertCardNotice, SponsorField } from '#shared/sign-in/method-fields.tsx';
import { SecurIdClientFields } from '#shared/sign-in/securid-client-fields.tsx';
import { useSite } from '#shared/site/site.ts';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';

const { requestCertificate, requestSecurId, requestToken } = authenticationChangesApi.endpoints;

interface ChangeFormProps<Schema extends v.GenericSchema> {
  schema: Schema;
  initialValues?: Record<string, unknown>;
  send: (values: v.InferOutput<Schema>) => Promise<unknown>;
  children: ReactNode;
}

function ChangeForm<Schema extends v.GenericSchema>({
  send,
  children,
  ...form
}: ChangeFormProps<Schema>): ReactElement {
  const go = useGoWithFeedback();
  const { submit, ...submission } = useSubmit(async (values: v.InferOutput<Schema>) => {
    await send(values);
    go('/profile', 'Change authentication method request sent.');
  });
  return (
    <Form {...form} {...submission} onSubmit={submit}>
      {children}
      <FormActions submit="Submit Request" cancelTo="/profile" />
    </Form>
  );
}

function TokenForm(): ReactElement {
  const site = useSite();
  const { call } = useCalls();
  const isSponsored = needsSponsor(site, 'token');
  return (
    <ChangeForm schema={changeToTokenSchema(site)} send={(values) => call(requestToken, values)}>
      {isSponsored && <SponsorField name="email" />}
      <TextAreaField name="reason" label="Reason" limit={GENERAL_TEXT_LIMIT} />
    </ChangeForm>
  );
}

function CertificateForm(): ReactElement {
  const { call } = useCalls();
  return (
    <ChangeForm
      schema={changeToCertificateSchema}
      initialValues={{ authentication: 'certificate' }}
      send={(values) => call(requestCertificate, values)}
    >
      <InsertCardNotice />
    </ChangeForm>
  );
}

function SecurIdForm(): ReactElement {
  const { call } = useCalls();
  return (
    <ChangeForm
      schema={changeToSecurIdSchema}
      initialValues={{ platform: 'windows' }}
      send={(values) => call(requestSecurId, values)}
    >
      <SecurIdClientFields />
    </ChangeForm>
  );
}

export const TARGET_FORMS: Record<AuthenticationType, () => ReactElement> = {
  token: TokenForm,
  certificate: CertificateForm,
  securid: SecurIdForm,
};
