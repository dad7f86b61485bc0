import * as v from 'valibot';
import { unguardCell } from '#server/base/text/csv-writer.ts';
import { type Column, quoted } from './columns.ts';
import type { Header } from './find-header.ts';
import type { Finding } from './findings.ts';

export interface Reading {
  /** By column name. A cell that breaks its rule is here as it was written. */
  values: Record<string, unknown>;
  problems: Finding[];
  notes: Finding[];
}

/** A column of the file that can give a value. */
interface Source {
  index: number;
  heading: string;
  convert: (cell: string) => string;
  isStandIn: boolean;
}

/** Active Directory's csvde writes any text that is not ASCII as X'…', with its UTF-8 in hexadecimal. */
function withoutHexadecimal(cell: string): string {
  const digits = /^X'((?:[\da-f]{2})+)'$/.exec(cell)?.[1];
  return digits ? Buffer.from(digits, 'hex').toString() : cell;
}

export function textOf(cell: string | undefined): string {
  return cell ? withoutHexadecimal(unguardCell(cell)).normalize() : '';
}

/** Best first: the column itself, then its stand-ins. */
export function sourcesOf(name: string, column: Column, { names, headings }: Header): Source[] {
  const usesStandIns = column.fillsBlanks || !names.includes(name);
  const converters = { [name]: (cell: string) => cell, ...(usesStandIns && column.standIns) };
  return Object.entries(converters).flatMap(([source, convert]) => {
    const index = names.indexOf(source);
    return index < 0 ? [] : { index, heading: headings[index] ?? '', convert, isStandIn: source !== name };
  });
}

function cellReader(name: string, column: Column, header: Header): (cells: string[], into: Reading) => void {
  const sources = sourcesOf(name, column, header);
  const whenBlank = v.safeParse(column.rule, '', { abortEarly: true });
  const [best] = sources;

  return (cells, { values, problems, notes }) => {
    let [source, text] = [best, ''];
    for (const each of sources) {
      text = each.convert(textOf(cells[each.index]));
      if (text === '') continue;
      source = each;
      break;
    }
    const heading = source?.heading ?? name;
    const result = text ? v.safeParse(column.rule, text, { abortEarly: true }) : whenBlank;
    if (result.success) {
      values[name] = result.output;
      if (source !== best) notes.push({ column: heading, cause: `Gives ${name}: ${quoted(text)}` });
    } else if (column.isDispensable) {
      values[name] = '';
      notes.push({ column: heading, cause: `${quoted(text)} is not valid, and is not imported.` });
    } else {
      values[name] = text;
      problems.push({ column: heading, cause: result.issues[0].message });
    }
  };
}

/** One separator too many shifts every later cell into the wrong column. */
function overflowOf(cells: string[], named: number, delimiter: string): Finding | undefined {
  const filled = cells.findLastIndex(Boolean) + 1;
  if (filled <= named) return undefined;
  return {
    column: '',
    cause: `The row has ${filled} cells, and the header ${named}. Put a value that contains ${JSON.stringify(delimiter)} in double quotes.`,
  };
}

/** Holds each cell of a row to its column's rule. */
export function rowReader(columns: Record<string, Column>, header: Header): (cells: string[]) => Reading {
  const readers = Object.entries(columns).map(([name, column]) => cellReader(name, column, header));
  const named = header.headings.findLastIndex(Boolean) + 1;
  return (cells) => {
    const reading: Reading = { values: {}, problems: [], notes: [] };
    for (const read of readers) read(cells, reading);
    const overflow = overflowOf(cells, named, header.delimiter);
    return overflow ? { ...reading, problems: [overflow], notes: [] } : reading;
  };
}
