import { messageOf } from '#server/adapters/advice.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';

export const isPermanent = (error: unknown): boolean => error instanceof PermanentFailure;

/**
 * An item that fails holds up no other, where `goesOnAfter` allows. The failures are thrown together at the
 * end, to be retried unless all are permanent.
 */
export async function eachOf<Item>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
  goesOnAfter: (error: unknown) => boolean = () => true,
): Promise<void> {
  const failures: unknown[] = [];
  for (const item of items) {
    try {
      await work(item);
    } catch (error) {
      failures.push(error);
      if (!goesOnAfter(error)) break;
    }
  }
  if (failures.length === 0) return;
  const messages = new Set(failures.map(messageOf));
  throw new (failures.every(isPermanent) ? PermanentFailure : Error)([...messages].join('\n'));
}
