import { Grid } from '@chakra-ui/react';
import { Inbox, Search } from 'lucide-react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { requestsApi } from '#client/requests.ts';
import { pageQuerySchema } from '#model/paging.ts';
import { queueViewSchema } from '#model/queues.ts';
import { REQUEST_KINDS, type RequestKind } from '#model/request-kinds.ts';
import { useFilters, usePaging } from '#shared/paged-list.tsx';
import { Empty, NoResults } from '#ui/empty.tsx';
import { TextField, VERBATIM } from '#ui/fields.tsx';
import { Form, SubmitButton } from '#ui/form.tsx';
import { Page } from '#ui/page.tsx';
import { SelectField } from '#ui/select-field.tsx';
import { viewOf } from './kind-views.ts';
import { QueueList } from './queue-list.tsx';

const filterSchema = v.object({ term: pageQuerySchema.entries.term, ...queueViewSchema.entries });

const WAITING = [
  { value: 'pending', label: 'Pending' },
  { value: 'incomplete', label: 'Incomplete' },
];
const SETTLED = [
  { value: 'decided', label: 'Decided' },
  { value: 'approved', label: 'Approved' },
  { value: 'denied', label: 'Denied' },
  { value: 'cancelled', label: 'Cancelled' },
];
const ORDERS = [
  { value: 'oldest', label: 'Oldest first' },
  { value: 'newest', label: 'Newest first' },
  { value: 'updated', label: 'Last updated' },
  { value: 'username', label: 'Username' },
];

export function QueuePage({ kind }: { kind: RequestKind }): ReactElement {
  const { queueTitle, instruction } = viewOf(kind);
  const paging = usePaging();
  const filter = useFilters(filterSchema);
  const query = requestsApi.useListRequestsQuery({ kind, ...paging.query, ...filter });
  const statuses = [
    { value: 'open', label: 'Open' },
    ...(REQUEST_KINDS[kind].negotiable ? WAITING : []),
    ...SETTLED,
  ];
  const title =
    filter.status === 'open'
      ? 'There are no requests open at this time.'
      : `There are no ${filter.status} requests.`;
  const empty = filter.term ? (
    <NoResults />
  ) : (
    <Empty icon={Inbox} title={title}>
      Those who decide get a mail when one arrives.
    </Empty>
  );
  return (
    <Page title={queueTitle} description={instruction}>
      <Form
        schema={filterSchema}
        initialValues={filter}
        onSubmit={({ term, status, sort }) =>
          paging.search(term, {
            status: status === 'open' ? '' : status,
            sort: sort === 'oldest' ? '' : sort,
          })
        }
      >
        <Grid
          templateColumns={{ base: 'minmax(0, 1fr)', md: 'minmax(0, 20rem) 9rem 10rem auto' }}
          gap="3"
          alignItems="start"
          justifyContent="start"
        >
          <TextField
            name="term"
            type="search"
            label="Name, username or email"
            unmarked
            bg="bg.panel"
            {...VERBATIM}
          />
          <SelectField name="status" label="Show" choices={statuses} unmarked />
          <SelectField name="sort" label="Order" choices={ORDERS} unmarked />
          <SubmitButton md={{ mt: '1.625rem' }} variant="outline" colorPalette="gray" bg="bg.panel">
            <Search /> Search
          </SubmitButton>
        </Grid>
      </Form>
      <QueueList kind={kind} query={query} paging={paging} empty={empty} />
    </Page>
  );
}
