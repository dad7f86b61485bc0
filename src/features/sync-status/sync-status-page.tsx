import { Box, Button, Grid } from '@chakra-ui/react';
import { CircleCheck, RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { useDispatch } from 'react-redux';
import { useSearchParams } from 'react-router';
import { syncApi } from '#client/sync.ts';
import { isFailing, type Job } from '#model/services/sync.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { Empty } from '#ui/empty.tsx';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Section } from '#ui/section.tsx';
import { IntegrationPanel } from './integration-panel.tsx';

const COLUMNS: Column<Job>[] = [
  { heading: 'Job', cell: ({ type }) => <Box md={{ whiteSpace: 'nowrap' }}>{type}</Box> },
  { heading: 'About', cell: ({ about }) => about },
  { heading: 'State', cell: ({ state }) => <StatusBadge status={state} /> },
  { heading: 'Queued', cell: ({ created }) => <DateTime time={created} /> },
  { heading: 'Tries', cell: ({ attempts }) => attempts },
  { heading: 'Last error', cell: ({ last_error }) => last_error },
];

const POLL_MS = 2000;

export function SyncStatusPage(): ReactElement {
  const dispatch = useDispatch();
  const paging = usePaging();
  const onlyFailing = useSearchParams()[0].get('show') === 'failing';
  const counted = syncApi.endpoints.listIntegrations.useQueryState().data?.rows;
  const listed = syncApi.endpoints.listJobs.useQueryState(paging.query).data?.rows;
  // A job can finish between the two reads, so both are repeated until neither shows a waiting job.
  const isWaiting =
    counted?.some(({ waiting }) => waiting > 0) || listed?.some(({ state }) => state === 'waiting');
  const polling = { pollingInterval: isWaiting ? POLL_MS : 0 };
  const integrations = syncApi.useListIntegrationsQuery(undefined, polling);
  const jobs = syncApi.useListJobsQuery(paging.query, polling);
  const none = (
    <Empty icon={CircleCheck} title="Nothing is waiting">
      Every change has reached its service.
    </Empty>
  );
  return (
    <Page
      title="Sync Status"
      description="Changes wait here until each service has taken them. Nothing is lost while a service is down."
      actions={
        <Button variant="outline" onClick={() => dispatch(syncApi.util.invalidateTags(['Sync']))}>
          <RefreshCw /> Check again
        </Button>
      }
    >
      {onlyFailing && (
        <Notice status="info">
          Only the services that a change has not got through to are shown.{' '}
          <TextLink to="/sync-status">Show all</TextLink>
        </Notice>
      )}
      <Loaded query={integrations}>
        {({ rows }) => (
          <Grid templateColumns="repeat(auto-fit, minmax(min(24rem, 100%), 1fr))" gap="4">
            {(onlyFailing ? rows.filter(isFailing) : rows).map((integration) => (
              <IntegrationPanel key={integration.id} {...integration} />
            ))}
          </Grid>
        )}
      </Loaded>
      <Section title="Jobs">
        <PagedList query={jobs} paging={paging} empty={none}>
          {(rows) => <DataTable label="Jobs" columns={COLUMNS} rows={rows} />}
        </PagedList>
      </Section>
    </Page>
  );
}
