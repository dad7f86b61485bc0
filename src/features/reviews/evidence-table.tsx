import { Box, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { type Item, OUTCOME_LABELS, type Progress } from '#model/reviews/items.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { Holds, Note, Person } from './item-cells.tsx';

const PROGRESS_LABELS: Record<Progress, string> = {
  reached: 'It has reached the services',
  waiting: 'On its way to the services',
  failing: 'A service has not taken it yet',
};

function Result({ item: { outcome, removal, end_set } }: { item: Item }): ReactElement {
  return (
    <Box minW="0">
      <Text fontWeight="medium">{outcome && OUTCOME_LABELS[outcome]}</Text>
      {end_set && <Note>The reviewer set the end date</Note>}
      {removal && (
        <Note {...(removal.progress === 'failing' && { color: 'fg.error' })}>
          {PROGRESS_LABELS[removal.progress]}
        </Note>
      )}
    </Box>
  );
}

const COLUMNS: Column<Item>[] = [
  { heading: 'Person', cell: (item) => <Person item={item} /> },
  { heading: 'Held', cell: (item) => <Holds item={item} /> },
  { heading: 'Outcome', cell: (item) => <Result item={item} /> },
  {
    heading: 'Decided by',
    cell: ({ decided_by, comment }) => (
      <Box minW="0">
        <Text>{decided_by ?? '–'}</Text>
        {comment && <Note>“{comment}”</Note>}
      </Box>
    ),
  },
  {
    heading: 'When',
    cell({ decided, removal }) {
      const time = decided ?? removal?.time;
      return time ? <DateTime time={time} /> : '–';
    },
  },
];

export function EvidenceTable({ rows }: { rows: Item[] }): ReactElement {
  return <DataTable label="Outcomes" columns={COLUMNS} rows={rows} />;
}
