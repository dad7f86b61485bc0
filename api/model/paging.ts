import * as v from 'valibot';
import { cleanPasted } from './pasted-text.ts';
import { shortLine } from './text-rules.ts';

export const PAGE_SIZE = 30;
const LARGEST_PAGE = 500;
const LARGEST_INTEGER = 2 ** 31 - 1;

function isNumeric(input: unknown): boolean {
  return typeof input === 'number' || (typeof input === 'string' && /^\d+$/.test(cleanPasted(input)));
}

/** Paths and query strings carry numbers as text. */
export function wholeNumber(
  least: number,
  most: number,
  message = `Must be a whole number between ${least} and ${most}`,
): v.GenericSchema<number | string, number> {
  return v.pipe(
    // A union would put both types into OpenAPI, which should say `integer` alone.
    v.custom<number | string>(isNumeric, message),
    v.transform((given) => Number(cleanPasted(String(given)))),
    v.integer(message),
    v.minValue(least, message),
    v.maxValue(most, message),
  );
}

export const rowIdField = wholeNumber(1, LARGEST_INTEGER);

export const pageQuerySchema = v.object({
  start_index: v.optional(wholeNumber(0, LARGEST_INTEGER), 0),
  max_results: v.optional(wholeNumber(1, LARGEST_PAGE), PAGE_SIZE),
  term: v.optional(shortLine, ''),
});
export type PageQuery = v.InferOutput<typeof pageQuerySchema>;

export interface Page<Row> {
  rows: Row[];
  has_more_results: boolean;
  /** Where a list has a cursor and more results: the `after` that asks for them. */
  next?: string;
}

export function pageSchema<Row>(row: v.GenericSchema<Row>): v.GenericSchema<Page<Row>> {
  return v.object({ rows: v.array(row), has_more_results: v.boolean() });
}

export function cursorPageSchema<Row>(row: v.GenericSchema<Row>): v.GenericSchema<Page<Row>> {
  return v.object({ rows: v.array(row), has_more_results: v.boolean(), next: v.optional(v.string()) });
}
