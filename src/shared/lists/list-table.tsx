import { Badge, Box, Stack, Text, VisuallyHidden } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { heldMessagesApi } from '#client/held-messages.ts';
import type { MailingList } from '#model/lists/mailing-lists.ts';
import { Address } from '#ui/data/address.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { TextLink } from '#ui/links.tsx';
import { POSTING_WORDS, subscriptionMode } from './list-wording.ts';

/** The count has a call of its own, so that a slow list server holds up nothing else. */
function ModeratorLinks({ list: { id, has_list_server } }: { list: MailingList }): ReactElement {
  const { data, isError } = heldMessagesApi.useCountHeldMessagesQuery({ id }, { skip: !has_list_server });
  return (
    <Stack gap="1" align="start" whiteSpace="nowrap">
      <TextLink to={`/mailing-lists/${id}/queue`} standalone>
        View held messages
        {data && data.count > 0 && !isError && (
          <Badge variant="solid" rounded="full">
            {data.count}
            <VisuallyHidden> waiting</VisuallyHidden>
          </Badge>
        )}
      </TextLink>
      <TextLink to={`/mailing-lists/${id}`} standalone>
        Manage members
      </TextLink>
      <TextLink to={`/mailing-lists/${id}/edit`} standalone>
        Edit or retire
      </TextLink>
    </Stack>
  );
}

const STANDARD_COLUMNS: Column<MailingList>[] = [
  {
    heading: 'Mailing List',
    cell: ({ id, description }) => (
      <Box md={{ minW: '40' }}>
        <Text fontWeight="medium">
          <Address>{id}</Address>
        </Text>
        <Text color="fg.muted">{description}</Text>
      </Box>
    ),
  },
  { heading: 'Permission Group', wraps: true, cell: (list) => list.permission_group },
  { heading: 'Subscription Mode', wraps: true, cell: subscriptionMode },
  {
    heading: 'Posting Permissions',
    wraps: true,
    cell: (list) => POSTING_WORDS[list.posting_permissions].label,
  },
];

const ACTIONS: Column<MailingList> = {
  heading: 'Actions',
  cell: (list) => (list.is_moderator ? <ModeratorLinks list={list} /> : '–'),
};

/** `columns` are placed after the standard columns, and before the moderators' links. */
export function ListTable({
  rows,
  columns = [],
}: {
  rows: MailingList[];
  columns?: Column<MailingList>[];
}): ReactElement {
  const actions = rows.some((list) => list.is_moderator) ? [ACTIONS] : [];
  return (
    <DataTable label="Mailing Lists" columns={[...STANDARD_COLUMNS, ...columns, ...actions]} rows={rows} />
  );
}
