import { Heading, Stack, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { figure } from '#model/counted.ts';
import { type ImportReport, NOT_IMPORTED, type Remark, type Remarks } from '#model/transfer.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { columnLabel } from './wording.ts';

const MOST_SHOWN = 100;

const REMARK_COLUMNS: Column<Remark>[] = [
  { heading: 'Row', cell: ({ row }) => row },
  { heading: 'Column', cell: ({ column }) => column || 'Whole row' },
  { heading: 'Cause', cell: ({ cause }) => cause },
];

function Titled({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack gap="2">
      <Heading as="h3" size="sm">
        {title}
      </Heading>
      {children}
    </Stack>
  );
}

export function RemarkTable({ title, remarks }: { title: string; remarks: Remarks }): ReactElement | null {
  if (remarks.total === 0) return null;
  const rows = remarks.first.slice(0, MOST_SHOWN).map((remark, id) => ({ ...remark, id }));
  const part = remarks.total > rows.length ? ` (${rows.length} of ${figure(remarks.total)})` : '';
  return (
    <Titled title={title + part}>
      <DataTable label={title} columns={REMARK_COLUMNS} rows={rows} />
    </Titled>
  );
}

/** A directory's export has dozens of columns that are not imported, so they share one line. */
export function Notes({ notes }: Pick<ImportReport, 'notes'>): ReactElement {
  const unread = notes.first.filter(({ cause }) => cause === NOT_IMPORTED);
  const others = notes.first.filter(({ cause }) => cause !== NOT_IMPORTED);
  return (
    <>
      <RemarkTable title="Notes" remarks={{ total: notes.total - unread.length, first: others }} />
      {unread.length > 0 && (
        <Titled title="Columns that are not imported">
          <Text textStyle="sm" color="fg.muted">
            {unread.map(({ column }) => column).join(', ')}
          </Text>
        </Titled>
      )}
    </>
  );
}

export function FirstRows({ preview }: Pick<ImportReport, 'preview'>): ReactElement {
  const columns = preview.columns.map((name, index) => ({
    heading: columnLabel(name),
    cell: ({ cells }: { cells: string[] }) => cells[index],
  }));
  return (
    <Titled title="First rows">
      <DataTable
        label="First rows"
        columns={columns}
        rows={preview.rows.map((cells, id) => ({ id, cells }))}
      />
    </Titled>
  );
}
