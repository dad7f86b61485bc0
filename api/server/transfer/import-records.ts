import type { ColumnChoice, ImportReport, Progress, TransferKind } from '#model/transfer.ts';
import type { Change, Core } from '#server/core/change.ts';
import { withKind } from './all-kinds.ts';
import { Check, checkRows, identified, type Import, review } from './check-rows.ts';
import { unreadable } from './decode.ts';
import type { KindOfRecord } from './kind.ts';
import { Table } from './table.ts';

export interface ImportRun extends Pick<Core, 'db' | 'site' | 'settings' | 'clock'> {
  records: TransferKind;
  file: Buffer;
  /** With these, even none, a header that lacks a column is reported with its headings, and not refused. */
  columns?: ColumnChoice[];
  skipProblems?: boolean;
  dryRun: boolean;
  invite: boolean;
  /** Opens the first batch's transaction. */
  change: (work: (change: Change) => Promise<void>) => Promise<void>;
  /** Opens each later one, once others have had their turn. */
  batch: ImportRun['change'];
  /** Called inside each batch's transaction. */
  onProgress: (progress: Progress, change: Change) => void | Promise<void>;
}

/** Returns how many rows were added. */
async function write<Row, Addition>(
  file: Import<Row, Addition>,
  check: Check,
  run: ImportRun,
): Promise<number> {
  const { wanted, problems } = check;
  let [done, added] = [0, 0];
  for await (const batch of file.table.batches({}, wanted)) {
    const open = done === 0 ? run.change : run.batch;
    done += batch.length;
    await open(async (change) => {
      // Again, under the write lock: someone may have taken a name since the check.
      const { fresh, unchanged } = await review(file, change, await identified(file, change, batch), {
        problems,
      });
      if (problems.total > 0) return;
      const additions = fresh.map(({ values }) => values);
      if (additions.length > 0) await file.kind.add(change, additions, run);
      added += additions.length;
      check.unchanged += unchanged;
      await run.onProgress({ done, total: wanted.size }, change);
    });
    if (problems.total > 0) break;
  }
  return added;
}

async function importKind<Row, Addition>(
  kind: KindOfRecord<Row, Addition>,
  run: ImportRun,
): Promise<ImportReport> {
  const now = run.clock();
  const table = new Table(kind, run.file, { site: run.site, now, choices: run.columns ?? [] });
  const { row, problem } = table.header;
  if (problem && !run.columns) throw unreadable(problem);
  await table.survey();

  const file = { kind, table };
  const check = problem ? new Check() : await checkRows(file, { ...run, now }, run.skipProblems ?? false);
  if (problem) check.problems.add(row, [{ column: '', cause: problem }]);
  const writes = !run.dryRun && check.problems.total === 0 && check.wanted.size > 0;
  const added = writes ? await write(file, check, run) : 0;
  return {
    rows: check.rows,
    to_add: check.wanted.size,
    unchanged: check.unchanged,
    added,
    tally: [...check.tally].map(([label, count]) => ({ label, count })),
    problems: check.problems.remarks(),
    left_out: check.leftOut.remarks(),
    notes: check.notes.remarks(),
    needs_columns: problem !== undefined,
    ...(await table.outline(check.leftOut.remarks())),
  };
}

/** Checks the whole file, then adds what the site lacks, a batch to a transaction. So a repeat finishes the job. */
export function importRecords(run: ImportRun): Promise<ImportReport> {
  return withKind(run.records, (kind) => importKind(kind, run));
}
