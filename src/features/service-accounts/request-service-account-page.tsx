import { Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { serviceAccountsApi } from '#client/service-accounts.ts';
import { type ServiceAccountRequest, serviceAccountRequestSchema } from '#model/accounts/service-accounts.ts';
import type { Group } from '#model/groups/groups.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { WithGroup } from '#shared/groups/with-group.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { DetailFields, UsernameField } from './service-account-fields.tsx';

function RequestServiceAccount({ group }: { group: Group }): ReactElement {
  const go = useGoWithFeedback();
  const [request, mutation] = serviceAccountsApi.useRequestServiceAccountMutation();
  const groupPage = `/group-administration/${group.id}`;
  const submit = async (asked: ServiceAccountRequest): Promise<void> => {
    const { error } = await request(asked);
    if (!error)
      go(
        groupPage,
        `The request for ${asked.service_account} was sent. You can follow it under My Requests.`,
      );
  };
  return (
    <Page
      narrow
      title="Request a Service Account"
      description={`Staff review the request. If they approve it, the admins of ${group.id} manage the account and get its mail.`}
      back={{ to: groupPage, label: group.name }}
    >
      <Form
        schema={serviceAccountRequestSchema}
        initialValues={{ user_group: group.id }}
        onSubmit={(asked) => void submit(asked)}
        {...useSubmission(mutation)}
      >
        <Panel title="Service Account">
          <Stack gap="5">
            <UsernameField name="service_account" />
            <DetailFields needsPurpose />
          </Stack>
        </Panel>
        <FormActions submit="Submit Request" submitting="Submitting..." cancelTo={groupPage} />
      </Form>
    </Page>
  );
}

export function RequestServiceAccountPage(): ReactElement {
  return (
    <WithGroup needs="SUBMIT_SERVICE_ACCOUNT_REQUEST">
      {(group) => <RequestServiceAccount group={group} />}
    </WithGroup>
  );
}
