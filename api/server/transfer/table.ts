import type { Configuration } from '#model/configuration.ts';
import { type ColumnChoice, type ImportReport, NOT_IMPORTED, type Remarks } from '#model/transfer.ts';
import { IMPORTS_PER_CHANGE } from '#server/base/batches.ts';
import { type Column, shortened } from './columns.ts';
import { decodeFile } from './decode.ts';
import { findHeader, type Header } from './find-header.ts';
import type { Finding, Findings } from './findings.ts';
import type { Causes, KindOfRecord } from './kind.ts';
import { type Numbered, readRows } from './read-rows.ts';
import { type Reading, rowReader, sourcesOf, textOf } from './row-reader.ts';

const PREVIEW_ROWS = 5;
const LONGEST_PREVIEW_CELL = 300;
const MOST_HEADINGS_LISTED = 300;

interface TableOptions {
  site: Configuration;
  now: Date;
  choices: ColumnChoice[];
}

/** A file's rows as records of one kind. They are read anew for each pass, so no file is held as rows. */
export class Table<Row, Addition> {
  readonly header: Header;
  private readonly columns: Record<string, Column>;
  private readonly bytes: Buffer;
  private readonly read: (cells: string[]) => Reading;

  /** Throws where the file cannot be read as a table. */
  constructor(
    private readonly kind: KindOfRecord<Row, Addition>,
    file: Buffer,
    options: TableOptions,
  ) {
    const text = decodeFile(file);
    this.columns = kind.columns(options.site);
    this.header = findHeader(text, { ...this.columns, ...kind.helperColumns }, options.choices);
    this.bytes = Buffer.from(text.slice(this.header.offset));
    const readCells = rowReader(this.columns, this.header);
    const amend = kind.amender?.(this.header, options);
    this.read = (cells) => {
      const reading = readCells(cells);
      if (reading.problems.length === 0) amend?.(cells, reading);
      return reading;
    };
  }

  /** Comes before any row is read. */
  async survey(): Promise<void> {
    for (const [name, { survey }] of Object.entries(this.columns)) {
      const index = this.header.names.indexOf(name);
      if (!survey || index < 0) continue;
      for await (const { values } of readRows(this.bytes, this.header)) survey(textOf(values[index]));
    }
  }

  /** The rows that are valid by themselves. `report` is told of the others, and `only` skips rows unread. */
  async *batches(
    report: { problems?: Findings; notes?: Findings; onRow?: () => void },
    only?: Set<number>,
  ): AsyncGenerator<Numbered<Row>[]> {
    let batch: Numbered<Row>[] = [];
    for await (const { number, values: cells } of readRows(this.bytes, this.header)) {
      if (only && !only.has(number)) continue;
      report.onRow?.();
      const { values, problems, notes } = this.read(cells);
      report.problems?.add(number, problems);
      if (problems.length > 0) continue;
      report.notes?.add(number, notes);
      // Every column's rule has given its value, which makes this a whole row.
      batch.push({ number, values: values as Row });
      if (batch.length < IMPORTS_PER_CHANGE) continue;
      yield batch;
      batch = [];
    }
    if (batch.length > 0) yield batch;
  }

  /** Causes by column name, under the file's own headings. */
  findings(causes: Causes<Row> = {}): Finding[] {
    return Object.entries<string | false | undefined>(causes).flatMap(([name, cause]) => {
      const column = this.columns[name];
      if (!cause) return [];
      return { column: (column && sourcesOf(name, column, this.header)[0]?.heading) ?? name, cause };
    });
  }

  /** The columns that are not read, and those that stand in for another. */
  headerNotes(): Finding[] {
    const { headings, names } = this.header;
    const unread = headings.filter((heading, index) => heading && !names[index]);
    const borrowed = Object.entries(this.columns).flatMap(([name, column]) => {
      const [best] = sourcesOf(name, column, this.header);
      return best?.isStandIn ? { column: best.heading, cause: `Gives ${name}, which has no column.` } : [];
    });
    return [...unread.map((column) => ({ column, cause: NOT_IMPORTED })), ...borrowed];
  }

  /** How the file is understood: its headings, and its first rows apart from those left out. */
  async outline(leftOut: Remarks): Promise<Pick<ImportReport, 'headings' | 'column_names' | 'preview'>> {
    const { headings, names } = this.header;
    const first: string[][] = [];
    const skipped = new Set(leftOut.first.map(({ row }) => row));
    for await (const { number, values } of readRows(this.bytes, this.header)) {
      if (!skipped.has(number) && first.push(values) === PREVIEW_ROWS) break;
    }
    const rows = first.map((cells) => this.read(cells).values);
    const cellOf = (value: unknown): string => shortened([value].flat().join(' '), LONGEST_PREVIEW_CELL);
    const shown = Object.keys(this.columns).filter(
      (name) => this.columns[name]?.required || rows.some((row) => cellOf(row[name])),
    );
    const ordered = shown.toSorted(
      (a, b) => Number(!this.columns[a]?.required) - Number(!this.columns[b]?.required),
    );
    const exampleAt = (index: number): string => textOf(first.find((cells) => cells[index])?.[index]);
    return {
      headings: headings
        .flatMap((heading, index) =>
          heading ? { heading, column: names[index] ?? '', example: shortened(exampleAt(index)) } : [],
        )
        .slice(0, MOST_HEADINGS_LISTED),
      column_names: Object.keys({ ...this.columns, ...this.kind.helperColumns }),
      preview: { columns: ordered, rows: rows.map((row) => ordered.map((name) => cellOf(row[name]))) },
    };
  }
}
