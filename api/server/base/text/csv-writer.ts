import { stringify } from 'csv-stringify/sync';

export type CsvCell = string | number | null | undefined;

/** Without it, Excel reads UTF-8 as the local code page. Write it once, before the header. */
export const BYTE_ORDER_MARK = '\uFEFF';

// Apostrophes that are already there count too, so that taking one off always gives the text back.
const STARTS_FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** A spreadsheet shows a cell that starts with an apostrophe as text. */
function guardCell(cell: CsvCell): CsvCell {
  return typeof cell === 'string' && STARTS_FORMULA.test(cell) ? `'${cell}` : cell;
}

/** The text of a cell that `csvLines` wrote. */
export function unguardCell(cell: string): string {
  return cell.startsWith("'") && STARTS_FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** RFC 4180 lines in which no cell runs as a formula. */
export function csvLines(rows: readonly (readonly CsvCell[])[]): string {
  return stringify(
    rows.map((row) => row.map(guardCell)),
    { record_delimiter: 'windows', quoted_match: /[;\t\r\n|]/ },
  );
}
