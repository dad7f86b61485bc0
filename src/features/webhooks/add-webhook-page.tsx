import { type ReactElement, useState } from 'react';
import { useNavigate } from 'react-router';
import { webhooksApi } from '#client/webhooks.ts';
import { type NewWebhook, newWebhookSchema, webhookPath } from '#model/webhooks/webhooks.ts';
import { useNewSecret } from '#shared/credentials/use-new-secret.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { ShownOnce } from '#ui/shown-once.tsx';
import { Step } from '#ui/step.tsx';
import { WebhookFields } from './webhook-fields.tsx';
import { WEBHOOKS } from './webhook-wording.ts';

export function AddWebhookPage(): ReactElement {
  const { call } = useCalls();
  const navigate = useNavigate();
  const [addedId, setAddedId] = useState('');
  const { state, send, step, submission } = useNewSecret(newWebhookSchema, async (order) => {
    const { id, secret } = await call(webhooksApi.endpoints.createWebhook, order);
    setAddedId(id);
    return secret;
  });
  const submit = (order: NewWebhook): void => {
    send({ type: 'begin' });
    send({ type: 'submit', order });
  };
  return (
    <Page narrow title="Add Webhook" back={WEBHOOKS}>
      <Step name={step === 'shown' ? 'secret' : 'form'}>
        {step === 'shown' ? (
          <Panel
            title="The webhook has been added"
            description="A program checks each delivery's signature with this secret. A chat room does not need it."
          >
            <ShownOnce
              label="Signing Secret"
              secret={state.context.secret}
              onDone={() => void navigate(webhookPath(addedId), { replace: true })}
            />
          </Panel>
        ) : (
          <Form
            schema={newWebhookSchema}
            initialValues={{ format: 'json', events: [] }}
            secretField="url"
            onSubmit={submit}
            {...submission}
          >
            <WebhookFields />
            <FormActions submit="Add Webhook" cancelTo={WEBHOOKS.to} />
          </Form>
        )}
      </Step>
    </Page>
  );
}
