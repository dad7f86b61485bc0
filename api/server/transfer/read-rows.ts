import { setImmediate as letOthersRun } from 'node:timers/promises';
import { CsvError, parse, type Parser } from 'csv-parse';
import { unreadable } from './decode.ts';
import { type Header, LENIENT, LONGEST_HEADER } from './find-header.ts';

const BYTES_AT_ONCE = 16 * 1024;
const MOST_ROWS = 500_000;
const LONGEST_ROW = 100_000;

export interface Numbered<Row> {
  /** As a spreadsheet numbers it. */
  number: number;
  values: Row;
}

/** Each row below the header that is not empty. `bytes` are UTF-8, and start with the header's line. */
export async function* readRows(bytes: Buffer, header: Header): AsyncGenerator<Numbered<string[]>> {
  const parsed: Numbered<string[]>[] = [];
  let records = 0;
  const nextRowNumber = (): number => header.row + records + parser.info.empty_lines;
  const parser: Parser = parse({
    ...LENIENT,
    delimiter: header.delimiter,
    max_record_size: LONGEST_ROW,
    // Separators do not count towards a row's size. Past the most that a header can have, this makes them text.
    ignore_last_delimiters: LONGEST_HEADER + 1,
    // The library is slow over each line that has too few cells.
    skip_empty_lines: true,
    on_record(values: string[]) {
      parsed.push({ number: nextRowNumber(), values });
      records += 1;
      return undefined;
    },
  });
  // Each write's callback is told as well.
  parser.on('error', () => undefined).resume();

  for (let start = 0; start < bytes.length + BYTES_AT_ONCE; start += BYTES_AT_ONCE) {
    const failure = await new Promise((resolve) => {
      if (start < bytes.length) parser.write(bytes.subarray(start, start + BYTES_AT_ONCE), resolve);
      else parser.end(resolve);
    });
    for (const { number, values } of parsed.splice(0)) {
      if (number - header.row > MOST_ROWS) {
        throw unreadable(
          `The file has more than ${MOST_ROWS.toLocaleString('en-US')} rows. Split it into several.`,
        );
      }
      const cells = values.map((cell) => cell.trim());
      // Files that were joined repeat their header.
      const isHeader = header.headings.every((heading, index) => heading === cells[index]);
      if (!isHeader && cells.some(Boolean)) yield { number, values: cells };
    }
    if (failure instanceof CsvError) {
      throw unreadable(
        failure.code === 'CSV_QUOTE_NOT_CLOSED'
          ? `Row ${nextRowNumber()}: a quotation mark is opened and never closed.`
          : `Row ${nextRowNumber()} is longer than ${LONGEST_ROW.toLocaleString('en-US')} characters, or a quotation mark in it is never closed.`,
      );
    }
    if (failure) throw failure;
    await letOthersRun();
  }
}
