import { Button, Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { servicesApi } from '#client/services.ts';
import { type AdministeredService, clientSettingsSchema } from '#model/services/single-sign-on.ts';
import { type NewSecret, useNewSecret } from '#shared/credentials/use-new-secret.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';
import { ShownOnce } from '#ui/shown-once.tsx';
import { Step } from '#ui/step.tsx';
import { ClientForm } from './client-form.tsx';
import { ClientSettings } from './client-settings.tsx';

function SignOnStep({ service, flow }: { service: AdministeredService; flow: NewSecret }): ReactElement {
  const { label, client } = service;
  const { state, send, step, submission } = flow;
  const mayManage = useSession().can('MANAGE_SERVICES');
  const begin = (): void => send({ type: 'begin' });
  const cancel = (): void => send({ type: 'cancel' });

  if (step === 'shown')
    return (
      <ShownOnce label="Client Secret" secret={state.context.secret} onDone={() => send({ type: 'done' })} />
    );
  if (client) {
    return (
      <>
        <ClientSettings service={service} client={client} isReplacing={submission.busy} onReplace={begin} />
        {state.matches({ ordering: 'editing' }) && (
          <ConfirmDialog
            title={`Replace the secret of ${label}?`}
            confirmLabel="Replace Secret"
            destructive
            onConfirm={() => send({ type: 'submit', order: client })}
            onClose={cancel}
          >
            <Stack gap="4">
              <Text>
                The present secret stops working at once. No one can sign in to {label} until you have pasted
                the new one into it.
              </Text>
              <FailureNotice failure={submission.failure} />
            </Stack>
          </ConfirmDialog>
        )}
      </>
    );
  }
  if (step === 'ordering')
    return (
      <ClientForm
        client={null}
        onSubmit={(order) => send({ type: 'submit', order })}
        onCancel={cancel}
        {...submission}
      />
    );
  return (
    <Stack gap="4" align="start">
      <Text textStyle="sm">
        It is off. With it, people open {label} with their portal sign-in, whichever method they use, and it
        learns their groups.
      </Text>
      {mayManage && (
        <Button size="sm" onClick={begin}>
          Set Up Single Sign-on
        </Button>
      )}
    </Stack>
  );
}

export function SignOnPanel({ service }: { service: AdministeredService }): ReactElement {
  const { call } = useCalls();
  const flow = useNewSecret(
    clientSettingsSchema,
    async (settings) =>
      (
        await call(servicesApi.endpoints.createClient, {
          id: service.id,
          expected: service.client ?? false,
          ...settings,
        })
      ).client_secret,
  );
  // A secret is replaced from a dialog, beneath which the settings stay.
  const view = service.client && flow.step !== 'shown' ? 'settings' : flow.step;
  return (
    <Panel title="Single sign-on" description="Through OpenID Connect.">
      <Step name={view}>
        <SignOnStep service={service} flow={flow} />
      </Step>
    </Panel>
  );
}
