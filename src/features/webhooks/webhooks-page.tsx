import { Box, Text } from '@chakra-ui/react';
import { Plus, Webhook as WebhookIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { webhooksApi } from '#client/webhooks.ts';
import { counted } from '#model/counted.ts';
import { type Webhook, webhookPath } from '#model/webhooks/webhooks.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Empty } from '#ui/empty.tsx';
import { ButtonLink, TextLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';
import { FORMAT_LABELS } from './webhook-wording.ts';

const COLUMNS: Column<Webhook>[] = [
  {
    heading: 'Webhook',
    cell: ({ id, name, origin }) => (
      <Box minW="0">
        <TextLink to={webhookPath(id)} standalone>
          {name}
        </TextLink>
        <Text color="fg.muted" fontFamily="mono" textStyle="xs">
          {origin}
        </Text>
      </Box>
    ),
  },
  { heading: 'Format', cell: ({ format }) => FORMAT_LABELS[format] },
  { heading: 'Sends', cell: ({ events }) => counted(events.length, 'event') },
  { heading: 'Owner', cell: ({ owner }) => owner },
  { heading: 'Deliveries', cell: ({ waiting, failed }) => `${waiting} waiting, ${failed} failed` },
  { heading: 'Status', cell: ({ state }) => <StatusBadge status={state} /> },
];

export function WebhooksPage(): ReactElement {
  const query = webhooksApi.useListWebhooksQuery();
  const hasHosts = Boolean(query.data?.hosts.length);
  const add = useSession().can('MANAGE_WEBHOOKS') && hasHosts && (
    <ButtonLink to="/add-webhook" size="sm">
      <Plus /> Add Webhook
    </ButtonLink>
  );
  const none = (
    <Empty icon={WebhookIcon} title="There are no webhooks yet">
      {hasHosts
        ? 'A site admin can add one to tell a chat room that a request is waiting, or a program that someone has left.'
        : 'First name the hosts that may be called, in the setting GATEHOUSE_WEBHOOK_HOSTS.'}
    </Empty>
  );
  return (
    <Page
      title="Webhooks"
      description="Tell other programs and chat rooms what happens here, as it happens."
      actions={add}
    >
      <Loaded query={query}>
        {({ rows }) =>
          rows.length > 0 ? <DataTable label="Webhooks" columns={COLUMNS} rows={rows} /> : none
        }
      </Loaded>
    </Page>
  );
}
