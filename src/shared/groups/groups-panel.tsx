import { Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { membershipsApi } from '#client/memberships.ts';
import type { Membership } from '#model/groups/memberships.ts';
import { EndDate } from '#shared/groups/end-date.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { TextLink } from '#ui/links.tsx';
import { Panel } from '#ui/panel.tsx';

interface GroupsPanelProps {
  username: string;
  actions: ReactNode;
  /** A further column, for those who may change a membership. */
  action?: Column<Membership>;
}

/** Another account's groups. */
export function GroupsPanel({ username, actions, action }: GroupsPanelProps): ReactElement {
  const mayOpenGroups = useSession().can('LIST_MEMBERSHIP_REQUESTS');
  // Paging adds no history entries. A lock or a close goes back one entry, which must leave this page.
  const paging = usePaging('groups', { replace: true });
  const query = membershipsApi.useSearchMembershipsQuery({ username, ...paging.query });
  const columns: Column<Membership>[] = [
    {
      heading: 'Group',
      cell: ({ user_group: id }) =>
        mayOpenGroups ? (
          <TextLink to={`/group-administration/${id}`} standalone>
            {id}
          </TextLink>
        ) : (
          id
        ),
    },
    { heading: 'Name', cell: ({ group }) => group.name },
    {
      heading: 'Holds',
      cell: ({ direct, role, ends_on }) => (
        <div>
          {direct.join(', ')}
          <EndDate day={ends_on} isAdmin={role === 'admin'} />
        </div>
      ),
    },
  ];
  const empty = (
    <Text textStyle="sm" color="fg.muted">
      This account is in no group.
    </Text>
  );
  return (
    <Panel title="Groups" actions={actions}>
      <PagedList query={query} paging={paging} empty={empty}>
        {(rows) => <DataTable label="Groups" columns={action ? [...columns, action] : columns} rows={rows} />}
      </PagedList>
    </Panel>
  );
}
