import { type SystemStyleObject, Table, VisuallyHidden } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { Surface } from '#ui/surface.tsx';

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ReactNode;
  /** For links and buttons: the heading is read out but not shown. */
  isAction?: boolean;
  /** Lets a long heading over short values take two lines. */
  wraps?: boolean;
  /** For a checkbox: as narrow as it can be. Its heading is not shown either. */
  isSelector?: boolean;
}

const REM_PER_COLUMN = 8;
/** With this much room, even the widest table keeps its columns. A laptop has more than this beside the side bar. */
const WIDEST_TABLE_REM = 56;

const AS_COLUMNS: SystemStyleObject = {
  '& th, & td': { px: '2.5' },
  '& tr > :first-of-type': { ps: '4' },
  '& tr > :last-of-type': { pe: '4' },
  // The upper bound keeps one very long value from squeezing every other column.
  '& td': { minW: '20', maxW: 'sm' },
  '& td[data-selector]': { w: '8', minW: '0', pe: '0' },
  // Puts the time under the day, to leave more width for the names.
  '& time > span': { display: 'block' },
};

const AS_CARDS: SystemStyleObject = {
  '& thead': { srOnly: true },
  '& tbody tr': {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(min(19rem, 100%), 1fr))',
    py: '2.5',
    borderBottomWidth: '1px',
  },
  '& td': {
    display: 'grid',
    gridTemplateColumns: '5.75rem minmax(0, 1fr)',
    gap: '2',
    justifyItems: 'start',
    alignItems: 'start',
    px: '4',
    py: '1',
    border: 'none',
    textAlign: 'start',
  },
  '& td::before': { content: 'attr(data-heading)', color: 'fg.muted' },
};

/** Where its columns have no room, each row becomes a card, with the headings beside the values. */
function layoutFor(columnCount: number): SystemStyleObject {
  const needed = `${Math.min(columnCount * REM_PER_COLUMN, WIDEST_TABLE_REM)}rem`;
  return {
    [`@container (width >= ${needed})`]: AS_COLUMNS,
    [`@container (width < ${needed})`]: AS_CARDS,
    '& tbody tr:last-of-type, & tbody tr:last-of-type td': { borderBottomWidth: '0' },
  };
}

interface DataTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
}

export function DataTable<Row extends { id: number | string }>({
  label,
  columns,
  rows,
}: DataTableProps<Row>): ReactElement {
  return (
    <Surface overflowX="auto" position="relative" containerType="inline-size">
      {/* Tabular figures would also widen the hyphens in names. */}
      <Table.Root aria-label={label} fontVariantNumeric="normal" css={layoutFor(columns.length)}>
        <Table.Header>
          <Table.Row bg="transparent">
            {columns.map(({ heading, isAction, isSelector, wraps }) => (
              <Table.ColumnHeader
                key={heading}
                color="fg.muted"
                overflowWrap="normal"
                whiteSpace={wraps ? undefined : 'nowrap'}
              >
                {isAction || isSelector ? <VisuallyHidden>{heading}</VisuallyHidden> : heading}
              </Table.ColumnHeader>
            ))}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {rows.map((row) => (
            <Table.Row key={row.id} bg="transparent">
              {columns.map(({ heading, cell, isAction, isSelector }) => (
                <Table.Cell
                  key={heading}
                  data-heading={isAction ? '' : heading}
                  data-selector={isSelector}
                  {...(isAction && { textAlign: 'end', whiteSpace: 'nowrap' })}
                >
                  {cell(row)}
                </Table.Cell>
              ))}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Surface>
  );
}
