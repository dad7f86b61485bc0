import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { webhooksApi } from '#client/webhooks.ts';
import { type Webhook, type WebhookEdit, webhookEditSchema, webhookPath } from '#model/webhooks/webhooks.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { WebhookFields } from './webhook-fields.tsx';
import { WEBHOOKS } from './webhook-wording.ts';

function EditForm({ webhook }: { webhook: Webhook }): ReactElement {
  const { id, name, events, hidden_groups, version, owner } = webhook;
  const { call } = useCalls();
  const go = useGoWithFeedback({ replace: true });
  const isOwner = useSession().username === owner;
  const { submit, ...submission } = useSubmit(async (edit: WebhookEdit) => {
    // A form drops an emptied field, which the call would take for one to keep.
    await call(webhooksApi.endpoints.updateWebhook, { id, name: '', ...edit });
    go(webhookPath(id), 'The webhook has been saved.');
  });
  return (
    <Page narrow title="Edit Webhook" back={{ to: webhookPath(id), label: name }}>
      {!isOwner && <Notice status="info">Saving makes you its owner, in place of {owner}.</Notice>}
      <Form
        schema={webhookEditSchema}
        initialValues={{ name, events, hidden_groups, expected_version: version }}
        secretField="url"
        onSubmit={submit}
        {...submission}
      >
        <WebhookFields existing={webhook} />
        <FormActions submit="Save Changes" cancelTo={webhookPath(id)} />
      </Form>
    </Page>
  );
}

export function EditWebhookPage(): ReactElement {
  const { webhookId: id = '' } = useParams();
  const query = webhooksApi.useGetWebhookQuery({ id });
  return (
    <Loaded query={query} fresh page={{ subject: 'webhook', back: WEBHOOKS }}>
      {(webhook) => <EditForm key={webhook.id} webhook={webhook} />}
    </Loaded>
  );
}
