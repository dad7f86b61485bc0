import { type AliasedRawBuilder, type RawBuilder, sql } from 'kysely';
import { startOf } from '#model/days.ts';
import { type DecisionWeek, type RequestWeek, WEEKS_CHARTED } from '#model/overview.ts';
import type { RequestKind } from '#model/requests/request-kinds.ts';
import { mondayOf, weekOf } from '#server/store/requests/decision-time.ts';
import type { Moment } from '#server/store/tables.ts';

interface Week {
  number: number;
  starts_at: string;
  ends_at: string;
}

/** A table of the charted weeks, of which the last is the present one. */
function weeksUpTo(now: Date): AliasedRawBuilder<Week, 'weeks'> {
  const rows = Array.from({ length: WEEKS_CHARTED }, (_, index) => {
    const week = weekOf(now) - index;
    return sql`(${sql.lit(week)}, ${sql.lit(startOf(mondayOf(week)))}, ${sql.lit(startOf(mondayOf(week + 1)))})`;
  });
  return sql<Week>`(select column1 as number, column2 as starts_at, column3 as ends_at
    from (values ${sql.join(rows)}) listed)`.as('weeks');
}

/** By what is left out, which is usually nothing and then costs nothing. */
function requestsWithout(hidden: RequestKind[]): RawBuilder<unknown> {
  return sql`requests where ${hidden.length > 0 ? sql`kind not in (${sql.join(hidden)})` : sql`1 = 1`}`;
}

export async function requestsByWeek({ db, now }: Moment, hidden: RequestKind[]): Promise<RequestWeek[]> {
  const count = sql`select count(*) from ${requestsWithout(hidden)}`;
  // The first condition is the one that the index `requests_by_filing` needs.
  const isFiled = sql`created_at <> '' and created_at >= starts_at and created_at < ends_at`;
  const weeks = await db
    .selectFrom(weeksUpTo(now))
    .select([
      'number',
      sql<number>`(${count} and ${isFiled})`.as('filed'),
      sql<number>`(${count} and decided_week = number and status = 'approved')`.as('approved'),
      sql<number>`(${count} and decided_week = number and status = 'denied')`.as('denied'),
    ])
    .orderBy('number')
    .execute();
  return weeks.map(({ number, ...counts }) => ({ week: mondayOf(number), ...counts }));
}

export async function decisionTimesByWeek(
  { db, now }: Moment,
  hidden: RequestKind[],
): Promise<DecisionWeek[]> {
  const timed = sql`${requestsWithout(hidden)} and decision_seconds is not null`;
  const weeks = await db
    .selectFrom(weeksUpTo(now))
    .select([
      'number',
      sql<number>`(select count(*) from ${timed} and decided_week = number)`.as('decisions'),
    ])
    .orderBy('number')
    .execute();

  // The index has each week's decisions in order of their wait, so the median is half-way along it.
  const middles = weeks
    .filter(({ decisions }) => decisions > 0)
    .map(({ number, decisions }) =>
      sql<number | null>`(select decision_seconds from ${timed} and decided_week = ${number}
        order by decision_seconds limit 1 offset ${Math.floor((decisions - 1) / 2)})`.as(`week_${number}`),
    );
  const medians: Record<string, number | null> =
    middles.length > 0 ? await db.selectNoFrom(middles).executeTakeFirstOrThrow() : {};
  return weeks.map(({ number, decisions }) => ({
    week: mondayOf(number),
    decisions,
    median_seconds: medians[`week_${number}`] ?? null,
  }));
}
