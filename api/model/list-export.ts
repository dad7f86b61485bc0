import * as v from 'valibot';

/** Where someone stands in a list that is sorted by name. */
export interface Place {
  id: number;
  sortName: string;
}

const PLACE = /^\d{1,9}:[^\p{Cc}\p{Cs}]{0,5000}$/u;

/** The `next` of the part or page before. It carries the name, so that a rename between two parts moves no one else. */
export const afterField = v.optional(
  v.pipe(
    v.string(),
    v.check((text) => PLACE.test(text), 'Must be the `next` of the part before'),
  ),
);

export function writePlace({ id, sortName }: Place): string {
  return `${id}:${sortName}`;
}

export function readPlace(after: string | undefined): Place | undefined {
  if (after === undefined) return undefined;
  return { id: Number.parseInt(after, 10), sortName: after.slice(after.indexOf(':') + 1) };
}

export const exportPartSchema = v.object({ csv: v.string(), next: v.nullable(v.string()) });
export type ExportPart = v.InferOutput<typeof exportPartSchema>;
