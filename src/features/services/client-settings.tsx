import { Button, Flex, Stack } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { servicesApi } from '#client/services.ts';
import type { ServiceEntry } from '#model/services/services.ts';
import type { Client, ClientSettings as Settings } from '#model/services/single-sign-on.ts';
import { useFeedback } from '#shared/feedback.ts';
import { useSubmission, useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Step } from '#ui/step.tsx';
import { ClientForm } from './client-form.tsx';

interface ClientProps {
  service: ServiceEntry;
  client: Client;
}

function ClientDetails({ client }: { client: Client }): ReactElement {
  return (
    <Details>
      <Detail label="Redirect URIs" wide>
        {client.redirect_uris.join('\n')}
      </Detail>
      <Detail label="Back-channel logout URI" wide>
        {client.backchannel_logout_uri}
      </Detail>
      <Detail label="Post-logout redirect URIs" wide>
        {client.post_logout_redirect_uris.join('\n')}
      </Detail>
      <Detail label="Groups sent">{client.narrow_groups ? 'Those that offer this service' : 'All'}</Detail>
      <Detail label="Command-line tools">{client.command_line ? 'Allowed' : 'Not allowed'}</Detail>
      <Detail label="Secret made">{formatDateTime(client.secret_created)}</Detail>
    </Details>
  );
}

function EditSettings({
  service: { id },
  client,
  onClose,
}: ClientProps & { onClose: () => void }): ReactElement {
  const { call } = useCalls();
  const tell = useFeedback();
  // As the form showed them, whatever has been read since.
  const [expected] = useState(client);
  const { submit, ...submission } = useSubmit(async (settings: Settings) => {
    await call(servicesApi.endpoints.updateClient, { id, expected, ...settings });
    tell('The single sign-on settings have been saved. The secret is the same.');
    onClose();
  });
  return <ClientForm client={client} onSubmit={submit} onCancel={onClose} {...submission} />;
}

/** The settings of a single sign-on that is on, and what a site admin can do with them. */
export function ClientSettings({
  service,
  client,
  isReplacing,
  onReplace,
}: ClientProps & { isReplacing?: boolean; onReplace: () => void }): ReactElement {
  const { id, label } = service;
  const mayManage = useSession().can('MANAGE_SERVICES');
  const [action, setAction] = useState<'edit' | 'turn-off'>();
  const [removeClient, removal] = servicesApi.useRemoveClientMutation();
  const { busy, failure } = useSubmission(removal);
  const close = (): void => setAction(undefined);

  if (action === 'edit') {
    return (
      <Step name="edit">
        <EditSettings service={service} client={client} onClose={close} />
      </Step>
    );
  }
  return (
    <Step name="view">
      <Stack gap="5">
        <ClientDetails client={client} />
        <FailureNotice failure={failure} />
        {mayManage && (
          <Flex gap="2" wrap="wrap">
            <Button size="sm" variant="outline" onClick={() => setAction('edit')}>
              Edit Settings
            </Button>
            <Button size="sm" variant="outline" loading={isReplacing} onClick={onReplace}>
              Replace Secret
            </Button>
            <Button
              size="sm"
              variant="outline"
              colorPalette="red"
              ms={{ sm: 'auto' }}
              loading={busy}
              onClick={() => setAction('turn-off')}
            >
              Turn Off
            </Button>
          </Flex>
        )}
      </Stack>
      {action === 'turn-off' && (
        <ConfirmDialog
          title={`Turn off single sign-on for ${label}?`}
          confirmLabel="Turn Off"
          destructive
          onConfirm={() => void removeClient({ id })}
          onClose={close}
        >
          Everyone who signed in to it through the portal is signed out, and its settings and secret are
          deleted. People keep their subscriptions and levels.
        </ConfirmDialog>
      )}
    </Step>
  );
}
