import * as v from 'valibot';

/** In the order in which they are imported. */
export const TRANSFER_KINDS = ['accounts', 'groups', 'memberships'] as const;
export type TransferKind = (typeof TRANSFER_KINDS)[number];

const LARGEST_IMPORT_MB = 32;
export const LARGEST_IMPORT_BYTES = LARGEST_IMPORT_MB * 1024 * 1024;
export const IMPORT_TOO_LARGE = `The file is larger than the limit of ${LARGEST_IMPORT_MB} MB. Split it into several.`;

const remarkSchema = v.object({
  /** As a spreadsheet numbers it. */
  row: v.number(),
  /** The file's own heading. Empty where the remark is about the whole row. */
  column: v.string(),
  cause: v.string(),
});
export type Remark = v.InferOutput<typeof remarkSchema>;

const remarksSchema = v.object({ total: v.number(), first: v.array(remarkSchema) });
export type Remarks = v.InferOutput<typeof remarksSchema>;

export const importReportSchema = v.object({
  rows: v.number(),
  /** Rows that the site lacks. */
  to_add: v.number(),
  /** Rows that it has already. */
  unchanged: v.number(),
  /** Rows written by this run. */
  added: v.number(),
  /** Any of these stops the import. */
  problems: remarksSchema,
  /** What was left out or left as it is. */
  notes: remarksSchema,
  /** The first rows as they were read, in the required columns. */
  preview: v.object({ columns: v.array(v.string()), rows: v.array(v.array(v.string())) }),
});
export type ImportReport = v.InferOutput<typeof importReportSchema>;

export const progressSchema = v.object({ done: v.number(), total: v.number() });
export type Progress = v.InferOutput<typeof progressSchema>;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function summarise(report: ImportReport, dryRun: boolean): string {
  const { problems, added, to_add, unchanged } = report;
  if (problems.total > 0 && added > 0) {
    return `The site changed meanwhile, and the import stopped after ${counted(added, 'row')}. Correct the file and import it again.`;
  }
  if (problems.total > 0) return `The file has ${counted(problems.total, 'problem')}. Nothing was written.`;
  const kept = `${counted(unchanged, 'row')} already there`;
  return dryRun
    ? `${counted(to_add, 'row')} to add, ${kept}. Nothing was written.`
    : `${counted(added, 'row')} added, ${kept}.`;
}
