import { Badge, Box, Icon, Text, VisuallyHidden } from '@chakra-ui/react';
import { Check, Users, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { groupsApi } from '#client/groups.ts';
import type { Group } from '#model/groups/groups.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useSite } from '#shared/site/site.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Empty, NoResults } from '#ui/empty.tsx';
import { TextLink } from '#ui/links.tsx';

function GroupId({ id, permissions, has_admin: hasAdmin }: Group): ReactElement {
  // The help desk lists groups but cannot open them, and the link would only bring them back here.
  const canOpen = permissions.includes('LIST_MEMBERSHIP_REQUESTS');
  return (
    <Box minW="24">
      <Text fontWeight="medium">
        {canOpen ? (
          <TextLink to={`/group-administration/${id}`} standalone>
            {id}
          </TextLink>
        ) : (
          id
        )}
      </Text>
      {!hasAdmin && (
        <Badge colorPalette="orange" rounded="full">
          No admin
        </Badge>
      )}
    </Box>
  );
}

const COLUMNS: Column<Group>[] = [
  { heading: 'Group ID', cell: (group) => <GroupId {...group} /> },
  { heading: 'Name', cell: (group) => group.name },
  { heading: 'Description', cell: (group) => group.description },
  { heading: 'Domain', cell: (group) => group.domain },
  { heading: 'Visibility', cell: (group) => group.visibility },
  {
    heading: 'Open Access',
    wraps: true,
    cell: ({ open_access: isOpen }) => (
      <span>
        <Icon as={isOpen ? Check : X} size="sm" color={isOpen ? 'fg.success' : 'fg.muted'} />
        <VisuallyHidden>{isOpen ? 'Yes' : 'No'}</VisuallyHidden>
      </span>
    ),
  },
];

const CONSTRAINT_COLUMN: Column<Group> = {
  heading: 'Membership Constraint',
  wraps: true,
  cell: (group) => (group.memberConstraint === 'DoD' ? 'certificate' : 'token'),
};

export function AllGroups(): ReactElement {
  const paging = usePaging('all');
  const query = groupsApi.useListGroupsQuery(paging.query);
  const columns = useSite().certificate_support ? [...COLUMNS, CONSTRAINT_COLUMN] : COLUMNS;
  const none = (
    <Empty icon={Users} title="There are no groups yet.">
      A group is made when its request is approved.
    </Empty>
  );
  return (
    <PagedList query={query} paging={paging} empty={paging.query.term ? <NoResults /> : none}>
      {(rows) => <DataTable label="All groups" columns={columns} rows={rows} />}
    </PagedList>
  );
}
