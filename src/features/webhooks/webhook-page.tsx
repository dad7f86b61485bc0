import { Badge, Flex, Stack } from '@chakra-ui/react';
import { Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { webhooksApi } from '#client/webhooks.ts';
import { KEPT_DAYS, type Webhook, webhookPath } from '#model/webhooks/webhooks.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { DeliveryLog } from './delivery-log.tsx';
import { pollingFor } from './polling.ts';
import { WebhookActions } from './webhook-actions.tsx';
import { FORMAT_LABELS, WEBHOOKS } from './webhook-wording.ts';

function WebhookDetails({ webhook }: { webhook: Webhook }): ReactElement {
  return (
    <Details>
      <Detail label="Sends to">{webhook.origin}</Detail>
      <Detail label="Format">{FORMAT_LABELS[webhook.format]}</Detail>
      <Detail label="Owner">{webhook.owner}</Detail>
      <Detail label="Hidden groups">{webhook.hidden_groups ? 'Included' : 'Left out'}</Detail>
      <Detail label="Added">{formatDateTime(webhook.created)}</Detail>
      <Detail label="Secret made">{formatDateTime(webhook.secret_created)}</Detail>
      <Detail label="Events" wide>
        <Flex as="ul" gap="1.5" wrap="wrap" mt="1">
          {webhook.events.map((name) => (
            <Badge as="li" key={name} colorPalette="gray" variant="surface" fontFamily="mono">
              {name}
            </Badge>
          ))}
        </Flex>
      </Detail>
    </Details>
  );
}

function WebhookView({ webhook }: { webhook: Webhook }): ReactElement {
  const { id, name, state, problem } = webhook;
  const mayManage = useSession().can('MANAGE_WEBHOOKS');
  const edit = mayManage && (
    <ButtonLink to={`${webhookPath(id)}/edit`} size="sm" variant="outline">
      <Pencil /> Edit Webhook
    </ButtonLink>
  );
  return (
    <Page title={name} badge={<StatusBadge status={state} />} back={WEBHOOKS} actions={edit}>
      {problem && (
        <Notice status="warning">
          {problem}
          {state === 'paused' &&
            ` Its events are held for ${KEPT_DAYS} days, and are sent when it is resumed.`}
        </Notice>
      )}
      <Panel title="Details">
        <Stack gap="5">
          <WebhookDetails webhook={webhook} />
          {mayManage && <WebhookActions webhook={webhook} />}
        </Stack>
      </Panel>
      <DeliveryLog webhook={webhook} />
    </Page>
  );
}

export function WebhookPage(): ReactElement {
  const { webhookId: id = '' } = useParams();
  const { data } = webhooksApi.endpoints.getWebhook.useQueryState({ id });
  const query = webhooksApi.useGetWebhookQuery({ id }, pollingFor(data));
  return (
    <Loaded query={query} page={{ subject: 'webhook', back: WEBHOOKS }}>
      {(webhook) => <WebhookView key={webhook.id} webhook={webhook} />}
    </Loaded>
  );
}
