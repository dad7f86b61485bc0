import { type RawBuilder, sql } from 'kysely';
import { ACCOUNT_STATUSES } from '#model/accounts/account.ts';
import { type Day, dayOf } from '#model/days.ts';
import type { AccountCount } from '#model/overview.ts';
import { AUTHENTICATION_TYPES, type AuthenticationType } from '#model/sign-in/authentication.ts';
import { awaitsLock, type Today } from '#server/store/access/account-end.ts';
import { hiddenFromPlanner } from '#server/store/db/hidden-from-planner.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db, Moment } from '#server/store/tables.ts';

// Counting a stretch of an index takes a step for each account, but SQLite counts a whole table at once. So the
// largest figure, the active people of the usual method, is what remains when all other accounts are taken away.

const CELLS = AUTHENTICATION_TYPES.flatMap((method) =>
  ACCOUNT_STATUSES.map((status) => ({ method, status })),
);

const SAMPLE_SIZE = 50;

const newestAccounts = prepared((db) =>
  db
    .selectFrom('accounts')
    .select('authentication_type')
    .where('id', '>', sql<number>`(select max(id) from accounts) - ${sql.lit(SAMPLE_SIZE)}`)
    .orderBy('id'),
);

/** Judged by the newest accounts. A wrong guess only makes the count slower. */
async function usualMethod(db: Db): Promise<AuthenticationType> {
  const newest = await newestAccounts(db, {});
  const uses = (method: AuthenticationType): number =>
    newest.filter((row) => row.authentication_type === method).length;
  return AUTHENTICATION_TYPES.reduce((usual, method) => (uses(method) > uses(usual) ? method : usual));
}

const countWhere = (condition: RawBuilder<unknown>): RawBuilder<number> =>
  sql`(select count(*) from accounts where ${condition})`;

const isErasedPerson = sql`authentication_type in (${sql.join(AUTHENTICATION_TYPES.map((method) => sql.lit(method)))})
  and status = 'closed' and kind = 'person' and erased_at > ''`;

function peopleIn({ method, status }: (typeof CELLS)[number], today: Today): RawBuilder<number> {
  const asStored = countWhere(sql`authentication_type = ${sql.lit(method)} and status = ${sql.lit(status)}
    and kind = 'person' and erased_at is null`);
  if (status === 'closed') return asStored;
  // The `|| ''` keeps the planner on the index of end dates.
  const ended = countWhere(
    sql`${awaitsLock(today)} and kind = 'person' and (authentication_type || '') = ${sql.lit(method)}`,
  );
  return status === 'active' ? sql`${asStored} - ${ended}` : sql`${asStored} + ${ended}`;
}

const countsBesideUsual = new Map(
  AUTHENTICATION_TYPES.map((usual) => [
    usual,
    prepared<{ today: Day }, Record<string, number>>((db, blank) => {
      const today = hiddenFromPlanner(blank('today'));
      return db.selectNoFrom([
        sql<number>`(select count(*) from accounts)`.as('everyone'),
        countWhere(sql`kind = 'service'`).as('service_accounts'),
        countWhere(isErasedPerson).as('erased'),
        ...CELLS.filter(({ method, status }) => method !== usual || status !== 'active').map((cell) =>
          peopleIn(cell, today).as(`${cell.method}_${cell.status}`),
        ),
      ]);
    }),
  ]),
);

export async function countPeople({ db, now }: Moment): Promise<AccountCount[]> {
  const counts = await countsBesideUsual.get(await usualMethod(db))?.(db, { today: dayOf(now) });
  const { everyone = 0, ...others } = counts?.[0] ?? {};
  const remainder = Object.values(others).reduce((left, total) => left - total, everyone);
  return CELLS.map(({ method, status }) => ({
    method,
    status,
    total: others[`${method}_${status}`] ?? remainder,
  }));
}
