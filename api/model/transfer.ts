import * as v from 'valibot';
import { counted, figure } from './counted.ts';
import { listField } from './validate.ts';

/** In the order in which they are imported. */
export const TRANSFER_KINDS = ['accounts', 'groups', 'memberships'] as const;
export type TransferKind = (typeof TRANSFER_KINDS)[number];

const LARGEST_IMPORT_MB = 32;
export const LARGEST_IMPORT_BYTES = LARGEST_IMPORT_MB * 1024 * 1024;
export const IMPORT_TOO_LARGE = `The file is larger than the limit of ${LARGEST_IMPORT_MB} MB. Split it into several.`;

export const NOT_IMPORTED = 'This column is not imported.';

const headingSchema = v.object({
  /** Exactly as the file has it. */
  heading: v.string(),
  /** Empty for a column that is not imported. */
  column: v.string(),
});

const columnChoiceSchema = v.object({
  ...headingSchema.entries,
  /** The admin left it as it was offered, so it does not answer a doubt about what the column holds. */
  is_default: v.optional(v.boolean()),
});
export type ColumnChoice = v.InferOutput<typeof columnChoiceSchema>;

/** What the admin has said about how to read a file. */
export const importChoicesSchema = v.object({
  /** With this, even empty, a header that lacks a column is answered with `needs_columns`, and not refused. */
  columns: v.optional(v.pipe(listField(columnChoiceSchema), v.maxLength(1000))),
  skip_problems: v.optional(v.boolean(), false),
});
export type ImportChoices = v.InferInput<typeof importChoicesSchema>;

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
  /** The problems of the rows that were skipped, where that was asked for. */
  left_out: remarksSchema,
  /** How many of the rows to add are locked, hidden, admins and so on. */
  tally: v.array(v.object({ label: v.string(), count: v.number() })),
  /** The file's headings, each with the column that it is read as. */
  headings: v.array(v.object({ ...headingSchema.entries, example: v.string() })),
  /** The columns that a heading can be read as. */
  column_names: v.array(v.string()),
  /** No row was checked, because the header lacks a column or has one twice. */
  needs_columns: v.boolean(),
  /** What was left out or left as it is. */
  notes: remarksSchema,
  /** The first rows as they were read: the required columns, then the others that they fill. */
  preview: v.object({ columns: v.array(v.string()), rows: v.array(v.array(v.string())) }),
});
export type ImportReport = v.InferOutput<typeof importReportSchema>;

export const progressSchema = v.object({ done: v.number(), total: v.number() });
export type Progress = v.InferOutput<typeof progressSchema>;

export function summarise(report: ImportReport, dryRun: boolean): string {
  const { problems, added, to_add, unchanged } = report;
  if (problems.total > 0 && added > 0) {
    return `The site changed meanwhile, and the import stopped after ${counted(added, 'row')}. Correct the file and import it again.`;
  }
  if (problems.total > 0) return `The file has ${counted(problems.total, 'problem')}. Nothing was written.`;
  const skipped = report.rows - unchanged - (dryRun ? to_add : added);
  const leftOut = report.left_out.total > 0 ? `, ${counted(skipped, 'row')} left out` : '';
  const kept = `${counted(unchanged, 'row')} already there${leftOut}`;
  return dryRun
    ? `${counted(to_add, 'row')} to add, ${kept}. Nothing was written.`
    : `${counted(added, 'row')} added, ${kept}.`;
}

/** Such as "2 active, 1 locked". */
export function describeTally({ tally }: ImportReport): string {
  return tally.map(({ label, count }) => `${figure(count)} ${label}`).join(', ');
}
