import { type ExportPart, type Place, writePlace } from '#model/list-export.ts';
import { BYTE_ORDER_MARK, type CsvCell, csvLines } from '#server/base/text/csv-writer.ts';

export const ROWS_PER_PART = 500;

/** Each column's heading, and its cell for a row. */
export type CsvColumns<Row> = Record<string, (row: Row) => CsvCell>;

/** The parts make one file when they are joined, so only the first has the headings. */
export function csvPart<Row>(columns: CsvColumns<Row>, rows: Row[], isFirst: boolean): string {
  const headings = isFirst ? BYTE_ORDER_MARK + csvLines([Object.keys(columns)]) : '';
  const cells = Object.values(columns);
  return headings + csvLines(rows.map((row) => cells.map((cell) => cell(row))));
}

/** For a list that is sorted by name. */
export function exportPart<Row>(
  columns: CsvColumns<Row>,
  rows: Row[],
  { isFirst, placeOf }: { isFirst: boolean; placeOf: (row: Row) => Place },
): ExportPart {
  const last = rows[ROWS_PER_PART - 1];
  return { csv: csvPart(columns, rows, isFirst), next: last ? writePlace(placeOf(last)) : null };
}
