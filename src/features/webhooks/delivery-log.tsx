import { Box, Button, Flex, Text } from '@chakra-ui/react';
import { Inbox, RotateCw } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import * as v from 'valibot';
import { webhooksApi } from '#client/webhooks.ts';
import { counted, figure } from '#model/counted.ts';
import { type Delivery, DELIVERY_STATES, KEPT_DAYS, type Webhook } from '#model/webhooks/webhooks.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useFilters } from '#shared/reading/use-filters.ts';
import { useSubmission } from '#shared/sending/submission.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { Empty } from '#ui/empty.tsx';
import { RadioChoices } from '#ui/forms/radio-choices.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Section } from '#ui/section.tsx';
import { DeliveryDialog } from './delivery-dialog.tsx';
import { pollingFor } from './polling.ts';
import { lastAnswerOf } from './webhook-wording.ts';

const filterSchema = v.object({ state: v.optional(v.picklist(['all', ...DELIVERY_STATES]), 'all') });
const STATES = [
  { value: 'all', label: 'All' },
  { value: 'waiting', label: 'Waiting' },
  { value: 'delivered', label: 'Delivered' },
  { value: 'failed', label: 'Failed' },
] as const;

const COLUMNS: Column<Delivery>[] = [
  {
    heading: 'Event',
    cell: ({ event, event_count }) => (
      <Box>
        {event}
        {event_count > 1 && <Text color="fg.muted">{counted(event_count, 'time')}</Text>}
      </Box>
    ),
  },
  { heading: 'State', cell: ({ state }) => <StatusBadge status={state} /> },
  { heading: 'Queued', cell: ({ created }) => <DateTime time={created} /> },
  { heading: 'Tries', cell: ({ attempts }) => attempts },
  { heading: 'Last answer', cell: lastAnswerOf },
];

export function DeliveryLog({ webhook }: { webhook: Webhook }): ReactElement {
  const { id, failed } = webhook;
  const paging = usePaging();
  const [{ state }, setFilter] = useFilters(filterSchema);
  const { start_index, max_results } = paging.query;
  const query = webhooksApi.useListDeliveriesQuery(
    { id, state: state === 'all' ? undefined : state, start_index, max_results },
    pollingFor(webhook),
  );
  const [opened, setOpened] = useState<number>();
  const [redeliverFailed, redelivery] = webhooksApi.useRedeliverFailedMutation();
  const { busy, failure } = useSubmission(redelivery);
  const mayRedeliver = useSession().can('MANAGE_WEBHOOKS') && failed > 0;

  const open: Column<Delivery> = {
    heading: 'Details',
    isAction: true,
    cell: (delivery) => (
      <Button
        size="xs"
        variant="outline"
        aria-label={`View delivery ${delivery.id}`}
        onClick={() => setOpened(delivery.id)}
      >
        View
      </Button>
    ),
  };
  const none = (
    <Empty icon={Inbox} title={state === 'all' ? 'Nothing has been sent' : `No ${state} deliveries`}>
      Each delivery stays here for {KEPT_DAYS} days.
    </Empty>
  );
  return (
    <Section title="Deliveries">
      <Flex gap="3" justify="space-between" align="center" wrap="wrap">
        <RadioChoices
          inline
          label="Show"
          choices={STATES}
          value={state}
          onChange={(chosen) => setFilter({ state: chosen })}
        />
        {mayRedeliver && (
          <Button size="sm" variant="outline" loading={busy} onClick={() => void redeliverFailed({ id })}>
            <RotateCw /> Redeliver {figure(failed)} Failed
          </Button>
        )}
      </Flex>
      <FailureNotice failure={failure} />
      <PagedList query={query} paging={paging} empty={none}>
        {(rows) => <DataTable label="Deliveries" columns={[...COLUMNS, open]} rows={rows} />}
      </PagedList>
      {opened !== undefined && (
        <DeliveryDialog id={id} delivery={opened} onClose={() => setOpened(undefined)} />
      )}
    </Section>
  );
}
