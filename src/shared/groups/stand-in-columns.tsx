import { Badge, Text } from '@chakra-ui/react';
import type { StandIn } from '#model/groups/stand-ins.ts';
import type { Column } from '#ui/data/data-table.tsx';

/** For whom, and when. */
export const STAND_IN_TERMS: Column<StandIn>[] = [
  { heading: 'For', cell: ({ stands_in_for }) => stands_in_for.name },
  { heading: 'Starts', cell: ({ starts_on }) => <Text whiteSpace="nowrap">{starts_on}</Text> },
  { heading: 'Ends', cell: ({ ends_on }) => <Text whiteSpace="nowrap">{ends_on}</Text> },
  {
    heading: 'Status',
    cell: ({ has_begun }) => (
      <Badge colorPalette={has_begun ? 'green' : 'gray'} size="md" rounded="full">
        {has_begun ? 'Standing in' : 'Planned'}
      </Badge>
    ),
  },
];
