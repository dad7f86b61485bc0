import { Badge, Text } from '@chakra-ui/react';
import { KeyRound } from 'lucide-react';
import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { auditApi } from '#client/audit.ts';
import { accountPath } from '#model/accounts/account.ts';
import { serviceAccountPath } from '#model/accounts/service-accounts.ts';
import type { AccessRow, AccessStep } from '#model/audit/access.ts';
import { GrantText } from '#shared/audit/grant-text.tsx';
import { hasCome } from '#shared/groups/end-date.tsx';
import { PagedList, SearchForm, usePaging } from '#shared/reading/paged-list.tsx';
import { Arrivals } from '#shared/services/arrivals.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime, UtcDay } from '#ui/data/date-time.tsx';
import { Empty, NoResults } from '#ui/empty.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';

const KINDS: Record<AccessRow['kind'], { label: string; tone: string }> = {
  role: { label: 'Site role', tone: 'purple' },
  group: { label: 'Group', tone: 'blue' },
  'stand-in': { label: 'Stand-in', tone: 'blue' },
  service: { label: 'Service', tone: 'green' },
  list: { label: 'Mailing list', tone: 'gray' },
  factor: { label: 'Sign-in factor', tone: 'gray' },
  password: { label: 'Directory password', tone: 'gray' },
  key: { label: 'API key', tone: 'gray' },
  'service-account': { label: 'Service account', tone: 'purple' },
  webhook: { label: 'Webhook', tone: 'gray' },
};

const STEPS: Record<AccessStep, { label: string; verb?: string }> = {
  membership: { label: 'Membership' },
  offer: { label: 'For the group', verb: 'Added' },
  choice: { label: 'Subscription' },
};

function Granted({ row, username }: { row: AccessRow; username: string }): ReactElement {
  if (row.steps.length === 0) return <GrantText grant={row} username={username} />;
  return (
    <div>
      {row.steps.map(({ step, ...grant }) => (
        <Text key={step}>
          <Text as="span" color="fg.muted">
            {STEPS[step].label}:
          </Text>{' '}
          <GrantText grant={grant} username={username} verb={STEPS[step].verb} />
        </Text>
      ))}
    </div>
  );
}

function Until({ row, username }: { row: AccessRow; username: string }): ReactElement {
  const isKept = row.kind === 'group' && row.ends_on !== null && hasCome(row.ends_on);
  return (
    <div>
      <Text whiteSpace="nowrap">{row.ends_on ?? 'No end date'}</Text>
      {isKept && (
        <Text textStyle="xs" color="fg.muted">
          Kept past this day, as the last admin
        </Text>
      )}
      {row.end_set && (
        <Text textStyle="xs" color="fg.muted">
          <GrantText grant={row.end_set} username={username} verb="Set" />
        </Text>
      )}
    </div>
  );
}

function Since({ row: { since, reviewed } }: { row: AccessRow }): ReactElement {
  return (
    <div>
      {since ? <DateTime time={since} /> : '–'}
      {reviewed && (
        <Text textStyle="xs" color="fg.muted">
          Last reviewed on <UtcDay time={reviewed.time} /> by {reviewed.by}
        </Text>
      )}
    </div>
  );
}

function NoAccess({ isClosed }: { isClosed: boolean }): ReactElement {
  return isClosed ? (
    <Empty icon={KeyRound} title="This account is closed.">
      All its access ended with it. The audit log shows what it had.
    </Empty>
  ) : (
    <Empty icon={KeyRound} title="No access yet.">
      It comes from joining a group or subscribing to a service.
    </Empty>
  );
}

function columnsFor(username: string, isSuspended: boolean): Column<AccessRow>[] {
  return [
    {
      heading: 'Kind',
      cell: ({ kind }) => (
        <Badge colorPalette={KINDS[kind].tone} size="md" rounded="full">
          {KINDS[kind].label}
        </Badge>
      ),
    },
    {
      heading: 'Access',
      cell: ({ name, implies }) => (
        <div>
          <Text fontWeight="medium">{name}</Text>
          {isSuspended && (
            <Badge colorPalette="orange" rounded="full">
              Suspended
            </Badge>
          )}
          {implies.length > 0 && (
            <Text textStyle="xs" color="fg.muted">
              includes {implies.join(', ')}
            </Text>
          )}
        </div>
      ),
    },
    { heading: 'Held', cell: ({ through }) => (through ? `Through ${through}` : 'Directly') },
    { heading: 'Granted', cell: (row) => <Granted row={row} username={username} /> },
    { heading: 'Since', cell: (row) => <Since row={row} /> },
    { heading: 'Until', cell: (row) => <Until row={row} username={username} /> },
  ];
}

/** One's own access or, for staff and a service account's owners, another's. */
export function AccessPage(): ReactElement {
  const { username: own, can } = useSession();
  const pathOf = can('VIEW_ACCOUNT') ? accountPath : serviceAccountPath;
  const other = useParams().username?.toLowerCase();
  const username = other ?? own;
  const paging = usePaging();
  const query = auditApi.useExplainAccessQuery({ username, ...paging.query });
  const status = query.data?.account_status;
  const endsOn = query.data?.account_ends_on;
  const empty = paging.query.term ? <NoResults /> : <NoAccess isClosed={status === 'closed'} />;
  return (
    <Page
      title={other ? `Access of ${other}` : 'My Access'}
      badge={<Arrivals username={username} />}
      description="What grants each group, service and list, who approved it, and until when."
      back={other ? { to: pathOf(other), label: other } : { to: '/profile', label: 'My Profile' }}
    >
      {status === 'locked' && (
        <Notice status="warning">
          This account is locked, so none of this access works. An unlock brings it back.
        </Notice>
      )}
      {status === 'active' && endsOn && (
        <Notice status="info">{`The account ends on ${endsOn} (UTC), and all of this access with it.`}</Notice>
      )}
      <SearchForm paging={paging} label="Group, service or list" />
      <PagedList query={query} paging={paging} empty={empty}>
        {(rows) => (
          <DataTable label="Access" columns={columnsFor(username, status === 'locked')} rows={rows} />
        )}
      </PagedList>
    </Page>
  );
}
