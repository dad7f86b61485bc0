import { Badge, Flex, Stack, Text } from '@chakra-ui/react';
import { formatDistanceToNowStrict } from 'date-fns';
import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { overviewApi } from '#client/overview.ts';
import { fullName } from '#model/accounts/person-fields.ts';
import { figure } from '#model/counted.ts';
import type { Waiting } from '#model/overview.ts';
import { REQUEST_KINDS, type RequestKind, requestPath } from '#model/requests/request-kinds.ts';
import type { RequestRow } from '#model/requests/requests.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Empty } from '#ui/empty.tsx';
import { ButtonLink, TextLink } from '#ui/links.tsx';

/** Few enough to leave the charts within reach. */
const SHOWN_AT_ONCE = 8;

const QUEUE_NAMES: Record<RequestKind, string> = {
  new: 'New account',
  profilechange: 'Email change',
  namechange: 'Name correction',
  unlock: 'Unlock',
  usergroup: 'New group',
  membership: 'Membership',
  authchange: 'Authentication change',
  factorreset: 'Factor reset',
  mailinglist: 'Mailing list',
  serviceaccount: 'Service account',
};

function subjectOf(request: RequestRow): string {
  if (request.kind === 'mailinglist') return request.list_id;
  if (request.kind === 'serviceaccount') return request.service_account;
  return 'user_group' in request ? request.user_group : request.username;
}

const COLUMNS: Column<RequestRow>[] = [
  {
    heading: 'Request',
    cell: (request) => (
      <TextLink to={requestPath(request)} standalone>
        {QUEUE_NAMES[request.kind]}: {subjectOf(request)}
      </TextLink>
    ),
  },
  { heading: 'Name', cell: fullName },
  {
    heading: 'Waiting',
    cell: ({ created }) => (
      <Text color="fg.muted" whiteSpace="nowrap">
        <time dateTime={created}>{formatDistanceToNowStrict(created)}</time>
      </Text>
    ),
  },
];

function QueueLinks({ queues }: Pick<Waiting, 'queues'>): ReactElement {
  return (
    <Flex gap="2" wrap="wrap">
      {queues.map(({ kind, total }) => (
        <ButtonLink key={kind} to={REQUEST_KINDS[kind].queuePath} variant="outline" size="xs">
          {QUEUE_NAMES[kind]} <Badge rounded="full">{figure(total)}</Badge>
        </ButtonLink>
      ))}
    </Flex>
  );
}

export function WaitingForMe(): ReactElement {
  const paging = usePaging();
  const query = overviewApi.useListWaitingForMeQuery({
    start_index: paging.query.start_index,
    max_results: SHOWN_AT_ONCE,
  });
  const empty = (
    <Empty icon={CircleCheck} title="No request waits for you.">
      Those that you can decide appear here, the oldest first.
    </Empty>
  );
  return (
    <Stack gap="3">
      {query.data && query.data.queues.length > 0 && <QueueLinks queues={query.data.queues} />}
      <PagedList query={query} paging={paging} shortPages={SHOWN_AT_ONCE} empty={empty}>
        {(rows) => <DataTable label="Requests that wait for me" columns={COLUMNS} rows={rows} />}
      </PagedList>
    </Stack>
  );
}
