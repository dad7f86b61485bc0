import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import {
  type ColumnChoice,
  describeTally,
  LARGEST_IMPORT_BYTES,
  type Progress,
  type Remarks,
  summarise,
  type TransferKind,
} from '#model/transfer.ts';
import { isRecord } from '#model/validate.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { failedTo } from '#server/cli/failures.ts';
import { BY_COMMAND, withCore } from '#server/cli/open-core.ts';
import { type Environment, parseSettings } from '#server/cli/read-settings.ts';
import { refuseMissingSite } from '#server/cli/site-presence.ts';
import { type Core, readerOf, runChange } from '#server/core/change.ts';
import { runBatch } from '#server/core/run-batch.ts';
import { refuseOversize } from '#server/transfer/decode.ts';
import { exportPart } from '#server/transfer/export-records.ts';
import { importRecords } from '#server/transfer/import-records.ts';

const BAR_WIDTH = 30;

/** A server that waits for SQLite's lock only tries now and then, and would never find it free. */
const PAUSE_BETWEEN_BATCHES_MS = 15;

async function readImportFile(path: string): Promise<Buffer> {
  const cannotRead = failedTo(`read ${path}`);
  refuseOversize((await stat(path).catch(cannotRead)).size);
  // A pipe has no size, so the read itself stops one byte past the limit.
  return buffer(createReadStream(path, { end: LARGEST_IMPORT_BYTES })).catch(cannotRead);
}

/** A bar on a terminal. In a log, a line for each tenth of a long import. */
function progressReporter(): (progress: Progress) => void {
  let tenths = 0;
  return ({ done, total }) => {
    const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '.');
    const line = `[${bar}] ${done}/${total}`;
    if (process.stderr.isTTY) return void process.stderr.write(`\r${line}${done === total ? '\n' : ''}`);
    const reached = Math.floor((10 * done) / total);
    if (reached > tenths && (done < total || tenths > 0)) console.error(line);
    tenths = reached;
  };
}

function printRemarks({ first, total }: Remarks, label: string): void {
  for (const { row, column, cause } of first) {
    // A cell must not steer the terminal.
    console.error(
      `${label}: row ${row}${column && `, column ${column}`}: ${cause}`.replaceAll(/\p{Cc}/gu, ' '),
    );
  }
  if (total > first.length) console.error(`… and ${total - first.length} more.`);
}

export interface ImportOptions {
  dryRun?: boolean;
  invite?: boolean;
  skipProblems?: boolean;
  /** Each is `heading=column`. */
  column?: string[];
}

function choiceOf(option: string): ColumnChoice {
  const at = option.lastIndexOf('=');
  if (at < 0) throw new StartupError(`--column takes heading=column, not "${option}".`);
  return { heading: option.slice(0, at).trim(), column: option.slice(at + 1).trim() };
}

export async function importCommand(
  environment: Environment,
  records: TransferKind,
  path: string,
  { dryRun = false, invite = false, skipProblems, column }: ImportOptions,
): Promise<void> {
  const columns = column?.map(choiceOf);
  const file = await readImportFile(path);
  const report = await withCore(parseSettings(environment), (core) =>
    importRecords({
      ...core,
      records,
      file,
      columns,
      skipProblems,
      dryRun,
      invite,
      change: (work) => runChange(core, BY_COMMAND, work),
      batch: (work) => pause(PAUSE_BETWEEN_BATCHES_MS).then(() => runBatch(core, BY_COMMAND, work)),
      onProgress: progressReporter(),
    }),
  );
  printRemarks(report.notes, 'Note');
  printRemarks(report.left_out, 'Left out');
  printRemarks(report.problems, 'Problem');
  if (report.problems.total > 0) throw new StartupError(summarise(report, dryRun));
  if (dryRun && report.to_add > 0) console.error(`To add: ${describeTally(report)}.`);
  console.log(summarise(report, dryRun));
}

async function* exportedParts(core: Core, records: TransferKind): AsyncGenerator<string> {
  let after: string | undefined;
  do {
    const { csv, next } = await exportPart({
      ...readerOf(core),
      records,
      after,
      change: (work) => runChange(core, BY_COMMAND, work),
    });
    yield csv;
    after = next ?? undefined;
  } while (after);
}

export async function exportCommand(environment: Environment, records: TransferKind): Promise<void> {
  const settings = parseSettings(environment);
  refuseMissingSite(settings);
  await withCore(settings, (core) =>
    pipeline(exportedParts(core, records), process.stdout, { end: false }),
  ).catch((error: unknown) => {
    // Such as `head`, which has read all it wants.
    if (!isRecord(error) || error.code !== 'EPIPE') throw error;
  });
}
