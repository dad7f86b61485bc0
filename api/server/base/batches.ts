import { setImmediate as letOthersRun } from 'node:timers/promises';

export const BATCH_SIZE = 500;

// Other changes wait for the one in hand, so these keep it to some tens of milliseconds.
/** For work that is written in sets. */
export const ROWS_PER_CHANGE = 100;
/** For an import, as a new account goes into some twenty indexes. */
export const IMPORTS_PER_CHANGE = 50;
/** For work that takes statements of its own for each person or request. */
export const CASCADES_PER_CHANGE = 10;
/** For locks and removals, which take dozens of statements each. */
export const LOSSES_PER_CHANGE = 3;

/** Both databases limit the parameters of one statement. */
export function* inBatches<Row>(rows: readonly Row[], size = BATCH_SIZE): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += size) yield rows.slice(start, start + size);
}

/** For work on a crowd: other calls are answered between one batch and the next. */
export async function* inPacedBatches<Row>(rows: readonly Row[]): AsyncGenerator<Row[]> {
  for (const batch of inBatches(rows)) {
    yield batch;
    if (batch.length === BATCH_SIZE) await letOthersRun();
  }
}

/** Reads any number of rows in batches, each starting after the last row of the one before. */
export async function* readInBatches<Row>(
  read: (last: Row | undefined) => Promise<Row[]>,
): AsyncGenerator<Row> {
  for (let batch = await read(undefined); ; batch = await read(batch.at(-1))) {
    yield* batch;
    if (batch.length < BATCH_SIZE) return;
    await letOthersRun();
  }
}
