import { sql } from 'kysely';
import { inBatches } from '#server/base/batches.ts';
import { sharingCommit } from '#server/store/db/exclusively.ts';
import { type Prepared, prepared } from '#server/store/db/prepared.ts';
import type { Db, Tables, Time } from '#server/store/tables.ts';

export type ThrottleRow = Tables['throttles'];

/** A fixed window keeps its first deadline; a sliding one takes each new one. */
type Window = 'fixed' | 'sliding';

const COLUMNS = ['name', 'hits', 'last_hit_at', 'expires_at'] as const;

const counter = (window: Window): Prepared<{ name: string; now: Time; expires: Time }, ThrottleRow> =>
  prepared((db, blank) => {
    const lapsed = sql`throttles.expires_at <= ${blank('now')}`;
    return db
      .insertInto('throttles')
      .values({ name: blank('name'), hits: 1, last_hit_at: blank('now'), expires_at: blank('expires') })
      .onConflict((conflict) =>
        conflict.column('name').doUpdateSet({
          last_hit_at: blank('now'),
          hits: sql`case when ${lapsed} then 1 else throttles.hits + 1 end`,
          expires_at:
            window === 'sliding'
              ? blank('expires')
              : sql`case when ${lapsed} then ${blank('expires')} else throttles.expires_at end`,
        }),
      )
      .returning(COLUMNS);
  });
const COUNTERS = { fixed: counter('fixed'), sliding: counter('sliding') };

/** Counts a hit in one statement. */
export function countHit(
  db: Db,
  name: string,
  now: Date,
  expires: Date,
  window: Window,
): Promise<ThrottleRow> {
  const hit = { name, now: now.toISOString(), expires: expires.toISOString() };
  return sharingCommit(db, (writer) => COUNTERS[window].one(writer, hit));
}

const standing = prepared<{ name: string; now: Time }, ThrottleRow>((db, blank) =>
  db
    .selectFrom('throttles')
    .select(COLUMNS)
    .where('name', '=', blank('name'))
    .where('expires_at', '>', blank('now')),
);

export function findThrottle(db: Db, name: string, now: Date): Promise<ThrottleRow | undefined> {
  return standing.first(db, { name, now: now.toISOString() });
}

const deletionOfThree = prepared<Record<'first' | 'second' | 'third', string>>((db, blank) =>
  db.deleteFrom('throttles').where('name', 'in', [blank('first'), blank('second'), blank('third')]),
);

/** Three at a time, as that is how many every sign-in clears. */
export async function deleteThrottles(db: Db, ...names: string[]): Promise<void> {
  for (const [first = '', second = first, third = first] of inBatches(names, 3))
    await deletionOfThree(db, { first, second, third });
}
