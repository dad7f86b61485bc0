import { Button, Table } from '@chakra-ui/react';
import { ChartColumn, Table2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Loaded, type Query } from '#shared/reading/loaded.tsx';
import { Panel } from '#ui/panel.tsx';

/** The first cell of each row names it. */
export interface Figures {
  headings: string[];
  rows: [string, ...ReactNode[]][];
}

function FigureTable({ label, headings, rows }: Figures & { label: string }): ReactElement {
  return (
    <Table.Root aria-label={label} size="sm" css={{ '& th, & td': { px: '1', overflowWrap: 'normal' } }}>
      <Table.Header>
        <Table.Row bg="transparent">
          {headings.map((heading, column) => (
            <Table.ColumnHeader key={heading} color="fg.muted" textAlign={column > 0 ? 'end' : undefined}>
              {heading}
            </Table.ColumnHeader>
          ))}
        </Table.Row>
      </Table.Header>
      <Table.Body>
        {rows.map(([name, ...cells]) => (
          <Table.Row key={name} bg="transparent">
            <Table.ColumnHeader scope="row">{name}</Table.ColumnHeader>
            {cells.map((cell, column) => (
              <Table.Cell key={headings[column + 1]} textAlign="end">
                {cell}
              </Table.Cell>
            ))}
          </Table.Row>
        ))}
      </Table.Body>
    </Table.Root>
  );
}

interface ChartPanelProps<Row> {
  title: string;
  description: string;
  query: Query<{ rows: Row[] }>;
  chart: (rows: Row[]) => ReactNode;
  figures: (rows: Row[]) => Figures;
}

/** A chart, or the same figures as a table. */
export function ChartPanel<Row>({
  title,
  description,
  query,
  chart,
  figures,
}: ChartPanelProps<Row>): ReactElement {
  const [isTable, setIsTable] = useState(false);
  const toggle = (
    <Button variant="outline" size="xs" onClick={() => setIsTable(!isTable)}>
      {isTable ? <ChartColumn /> : <Table2 />} {isTable ? 'Show as Chart' : 'Show as Table'}
    </Button>
  );
  return (
    <Panel title={title} description={description} actions={toggle}>
      <Loaded query={query}>
        {({ rows }) => (isTable ? <FigureTable label={title} {...figures(rows)} /> : chart(rows))}
      </Loaded>
    </Panel>
  );
}
