import { PermanentFailure } from '#server/adapters/permanent-failure.ts';

/** One item that the server refuses holds up no other. Any other failure ends the run, to be retried. */
export async function eachOf<Item>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const refusals: string[] = [];
  for (const item of items) {
    try {
      await work(item);
    } catch (error) {
      if (!(error instanceof PermanentFailure)) throw error;
      refusals.push(error.message);
    }
  }
  if (refusals.length > 0) throw new PermanentFailure(refusals.join('\n'));
}
