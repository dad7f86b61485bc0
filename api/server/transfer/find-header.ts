import type { Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { type Column, spelling } from './columns.ts';
import { unreadable } from './decode.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const LINES_SEARCHED = 50;
const LONGEST_HEADER = 20_000;

export const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

export interface Header {
  row: number;
  /** Where its line starts in the text. */
  offset: number;
  delimiter: string;
  headings: string[];
  /** The column under each heading, where it is a known one. */
  names: (string | undefined)[];
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return (parse(line, { ...LENIENT, delimiter })[0] ?? []).map((cell) => cell.trim());
  } catch {
    // A title may hold any quotes.
    return [];
  }
}

function refuseAmbiguous({ row, headings, names }: Header): void {
  for (const [index, name] of names.entries()) {
    const first = names.indexOf(name);
    if (name === undefined || first === index) continue;
    throw unreadable(
      `Row ${row}: the columns "${headings[first]}" and "${headings[index]}" both mean ${name}. Remove or rename one.`,
    );
  }
}

/** The first line that, with one of the separators, names every required column. What is above it is a title. */
export function findHeader(text: string, columns: Record<string, Column>): Header {
  const entries = Object.entries(columns);
  const required = entries.filter(([, column]) => column.required).map(([name]) => name);
  const bySpelling = new Map(
    entries.flatMap(([name, { also }]) =>
      [name, ...(also?.split(',') ?? [])].map((heading) => [spelling(heading), name] as const),
    ),
  );

  let nearest = { row: 0, missing: required };
  let row = 0;
  for (const { 1: line = '', index: offset } of text.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)) {
    if (++row > LINES_SEARCHED || line.length > LONGEST_HEADER) break;
    for (const delimiter of SEPARATORS) {
      const headings = cellsOf(line, delimiter);
      const names = headings.map((heading) => bySpelling.get(spelling(heading)));
      const missing = required.filter((name) => !names.includes(name));
      if (missing.length < nearest.missing.length) nearest = { row, missing };
      if (missing.length > 0) continue;
      const header = { row, offset, delimiter, headings, names };
      refuseAmbiguous(header);
      return header;
    }
  }
  if (text.trim() === '') throw unreadable('The file is empty.');
  throw unreadable(
    nearest.row > 0
      ? `Row ${nearest.row}: the header has no column for ${nearest.missing.join(', ')}.`
      : `No header was found in the first ${LINES_SEARCHED} lines. It needs the columns ${required.join(', ')}, separated by commas, semicolons, tabs or bars.`,
  );
}
