import { Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { serviceAccountsApi } from '#client/service-accounts.ts';
import { type ServiceAccount, serviceAccountPath } from '#model/accounts/service-accounts.ts';
import { PagedList, type Paging } from '#shared/reading/paged-list.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { TextLink } from '#ui/links.tsx';

const NAME: Column<ServiceAccount> = {
  heading: 'Service Account',
  cell: ({ username, name }) => (
    <div>
      <TextLink to={serviceAccountPath(username)} standalone>
        {username}
      </TextLink>
      <Text textStyle="xs" color="fg.muted">
        {name}
      </Text>
    </div>
  ),
};

const OWNER: Column<ServiceAccount> = {
  heading: 'Belongs to',
  cell: ({ user_group }) => user_group ?? 'The site',
};

const STANDING: Column<ServiceAccount>[] = [
  { heading: 'Status', cell: ({ status }) => <StatusBadge status={status} /> },
  { heading: 'Renewal due', cell: ({ renewal_due }) => <DateTime time={renewal_due} /> },
];

interface ServiceAccountListProps {
  paging: Paging;
  /** Only this group's. On its page, the search term is for its members. */
  groupId?: string;
  empty: ReactNode;
}

export function ServiceAccountList({ paging, groupId, empty }: ServiceAccountListProps): ReactElement {
  const query = serviceAccountsApi.useListServiceAccountsQuery({
    ...paging.query,
    ...(groupId && { user_group: groupId, term: '' }),
  });
  const columns = groupId ? [NAME, ...STANDING] : [NAME, OWNER, ...STANDING];
  return (
    <PagedList query={query} paging={paging} empty={empty}>
      {(rows) => <DataTable label="Service accounts" columns={columns} rows={rows} />}
    </PagedList>
  );
}
