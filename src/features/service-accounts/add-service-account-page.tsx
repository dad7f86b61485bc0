import { Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { serviceAccountsApi } from '#client/service-accounts.ts';
import { SITE_ROLE_LABELS, SITE_ROLES } from '#model/accounts/permissions.ts';
import {
  SERVICE_ACCOUNTS_PAGE,
  serviceAccountPath,
  type SiteServiceAccount,
  siteServiceAccountSchema,
} from '#model/accounts/service-accounts.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { useSubmission } from '#shared/sending/submission.ts';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { SelectField } from '#ui/forms/select-field.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { DetailFields, UsernameField } from './service-account-fields.tsx';

const ROLE_CHOICES = [
  { value: '', label: 'None' },
  ...SITE_ROLES.map((value) => ({ value, label: SITE_ROLE_LABELS[value] })),
];

export function AddServiceAccountPage(): ReactElement {
  const go = useGoWithFeedback();
  const [create, mutation] = serviceAccountsApi.useCreateSiteServiceAccountMutation();
  const submit = async (details: SiteServiceAccount): Promise<void> => {
    const { error } = await create(details);
    if (!error)
      go(serviceAccountPath(details.username), `${details.username} was created. Now make it a key.`);
  };
  return (
    <Page
      narrow
      title="New Service Account"
      description="It belongs to the site, so the site admins manage it. A group's admins request their own on the group's page."
      back={{ to: SERVICE_ACCOUNTS_PAGE, label: 'Service Accounts' }}
    >
      <Form
        schema={siteServiceAccountSchema}
        onSubmit={(details) => void submit(details)}
        {...useSubmission(mutation)}
      >
        <Panel title="Service Account">
          <Stack gap="5">
            <UsernameField name="username" />
            <DetailFields />
            <SelectField
              name="role"
              label="Site Role"
              hint="Give it the least that its work needs. A feed of joiners and leavers needs Site admin."
              choices={ROLE_CHOICES}
              unmarked
            />
          </Stack>
        </Panel>
        <FormActions submit="Create Service Account" cancelTo={SERVICE_ACCOUNTS_PAGE} />
      </Form>
    </Page>
  );
}
