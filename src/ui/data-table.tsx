import { type SystemStyleObject, Table, VisuallyHidden } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { Surface } from './panel.tsx';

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

// On a narrow screen each row becomes a card, with the headings beside the values.
const STACKED: SystemStyleObject = {
  mdDown: {
    '& thead': { srOnly: true },
    '& tbody tr': { display: 'block', py: '2.5', borderBottomWidth: '1px' },
    '& td': {
      display: 'grid',
      gridTemplateColumns: '6rem 1fr',
      gap: '2',
      justifyItems: 'start',
      py: '1',
      border: 'none',
      textAlign: 'start',
    },
    '& td::before': { content: 'attr(data-heading)', color: 'fg.muted' },
  },
  md: { '& tr > :first-of-type': { ps: '4' }, '& tr > :last-of-type': { pe: '4' } },
  '& tbody tr:last-of-type, & tbody tr:last-of-type td': { borderBottomWidth: '0' },
};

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
    <Surface overflowX="auto" position="relative">
      <Table.Root aria-label={label} css={STACKED}>
        <Table.Header>
          <Table.Row bg="transparent">
            {columns.map(({ heading, isAction, isSelector, wraps }) => (
              <Table.ColumnHeader key={heading} color="fg.muted" whiteSpace={wraps ? undefined : 'nowrap'}>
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
                  {...(isAction
                    ? { textAlign: 'end', whiteSpace: 'nowrap' }
                    : { overflowWrap: 'anywhere', md: isSelector ? { w: '8', pe: '0' } : { minW: '20' } })}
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
