import { sql } from 'kysely';
import { type Day, dayOf } from '#model/days.ts';
import { isActiveRow } from '#server/store/access/account-end.ts';
import { type AccessBasis, basisColumns } from '#server/store/access/person.ts';
import { SECOND_FACTOR_FACTS, type SecondFactorFacts } from '#server/store/access/second-factor.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Moment } from '#server/store/tables.ts';
import type { ServiceSessionRow } from './service-sessions.ts';

const ACCOUNT_COLUMNS = [
  'public_id',
  'username',
  'first_name',
  'last_name',
  'email',
  'renewal_due_at',
] as const;
const SESSION_COLUMNS = ['service', 'proved_by', 'proved_at'] as const;

/** A service's session and the person whose it is. */
export interface SessionHolder {
  session: Pick<ServiceSessionRow, (typeof SESSION_COLUMNS)[number]>;
  account: Pick<AccountRow, 'id' | (typeof ACCOUNT_COLUMNS)[number]>;
  factorFacts: SecondFactorFacts;
  basis: AccessBasis;
}

const read = prepared<
  { sessionId: string; today: Day },
  SessionHolder['session'] & SessionHolder['account'] & SecondFactorFacts & AccessBasis
>((db, blank) =>
  db
    .selectFrom('service_sessions')
    .innerJoin('accounts', 'accounts.id', 'service_sessions.account_id')
    .select(['accounts.id', ...ACCOUNT_COLUMNS, ...SESSION_COLUMNS])
    .select(['authentication_type', ...SECOND_FACTOR_FACTS])
    .select(basisColumns(sql`service_sessions.service`))
    .where('service_sessions.id', '=', blank('sessionId'))
    .where(isActiveRow(blank('today'))),
);

/** Undefined once the session has ended, or its account is no longer active. */
export async function findSessionHolder(
  { db, now }: Moment,
  sessionId: string,
): Promise<SessionHolder | undefined> {
  const row = await read.first(db, { sessionId, today: dayOf(now) });
  return row && { session: row, account: row, factorFacts: row, basis: row };
}
