import * as v from 'valibot';
import type { Configuration } from '#model/configuration.ts';
import type { ImportReport } from '#model/transfer.ts';
import { unguardCell } from '#server/base/csv-writer.ts';
import type { Column } from './columns.ts';
import { decodeFile } from './decode.ts';
import { findHeader, type Header } from './find-header.ts';
import { Findings } from './findings.ts';
import type { KindOfRecord } from './kind.ts';
import { readRows } from './read-rows.ts';

const PREVIEW_ROWS = 5;

export interface Numbered<Row> {
  number: number;
  values: Row;
}

export interface CheckedFile<Row> {
  /** Those that are valid by themselves, each once. */
  rows: Numbered<Row>[];
  total: number;
  repeats: number;
  problems: Findings;
  notes: Findings;
  preview: ImportReport['preview'];
}

type CellReader = (cells: string[]) => v.SafeParseResult<Column['rule']>;

function cellReader({ rule }: Column, index: number): CellReader {
  const read = (cell: string): ReturnType<CellReader> => v.safeParse(rule, cell, { abortEarly: true });
  const whenBlank = read('');
  return (cells) => {
    const cell = cells[index];
    return cell ? read(unguardCell(cell).normalize()) : whenBlank;
  };
}

/** One separator too many shifts every later cell into the wrong column. */
function overflowOf(cells: string[], { headings, delimiter }: Header): string | false {
  const filled = cells.findLastIndex(Boolean) + 1;
  const named = headings.findLastIndex(Boolean) + 1;
  return (
    filled > named &&
    `The row has ${filled} cells, and the header ${named}. Put a value that contains ${JSON.stringify(delimiter)} in double quotes.`
  );
}

/** All that can be told from the file alone. Throws where it cannot be read as a table. */
export async function checkFile<Row, Addition>(
  kind: KindOfRecord<Row, Addition>,
  site: Configuration,
  bytes: Buffer,
): Promise<CheckedFile<Row>> {
  const columns: Record<string, Column> = kind.columns(site);
  const text = decodeFile(bytes);
  const header = findHeader(text, columns);
  const readers = Object.entries(columns).map(
    ([name, column]) => [name, cellReader(column, header.names.indexOf(name))] as const,
  );
  const shown = Object.keys(columns).filter((name) => columns[name]?.required);
  const [problems, notes] = [new Findings(header), new Findings(header)];
  const file: CheckedFile<Row> = {
    rows: [],
    total: 0,
    repeats: 0,
    problems,
    notes,
    preview: { columns: shown, rows: [] },
  };
  for (const [index, heading] of header.headings.entries()) {
    if (heading && !header.names[index]) notes.add(header.row, { [heading]: 'This column is not imported.' });
  }

  const seen = new Map<string, Numbered<Row>>();
  function keepUnlessRepeated(row: Numbered<Row>): void {
    const keys = Object.entries(kind.keys(row.values)).filter(([, key]) => key);
    for (const [name, key] of keys) {
      const earlier = seen.get(`${name}:${String(key)}`);
      if (!earlier) continue;
      if (JSON.stringify(earlier.values) === JSON.stringify(row.values)) {
        file.repeats += 1;
        notes.add(row.number, { '': `The row repeats row ${earlier.number}.` });
      } else
        problems.add(row.number, {
          [name]: `Row ${earlier.number} also has ${String(key)}, with other details.`,
        });
      return;
    }
    for (const [name, key] of keys) seen.set(`${name}:${String(key)}`, row);
    file.rows.push(row);
  }

  await readRows(text, header, (cells, number) => {
    if (++file.total <= PREVIEW_ROWS) {
      file.preview.rows.push(
        shown.map((name) => unguardCell(cells[header.names.indexOf(name)] ?? '').normalize()),
      );
    }
    if (problems.add(number, { '': overflowOf(cells, header) })) return;
    const values: Record<string, unknown> = {};
    const causes: Record<string, string> = {};
    for (const [name, read] of readers) {
      const result = read(cells);
      if (result.success) values[name] = result.output;
      else causes[name] = result.issues[0].message;
    }
    // Every column's rule has given its value, which makes this a whole row.
    // The copy takes a fraction of the memory of an object that was built up name by name.
    if (!problems.add(number, causes)) keepUnlessRepeated({ number, values: { ...values } as Row });
  });
  return file;
}
