import { setImmediate as letOthersRun } from 'node:timers/promises';

export const BATCH_SIZE = 500;

/** Both databases limit the parameters of one statement. */
export function* inBatches<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += BATCH_SIZE) yield rows.slice(start, start + BATCH_SIZE);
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
