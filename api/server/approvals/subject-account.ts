import { conflict, type Refusal } from '#server/base/refusal.ts';
import { type AccountRow, accountById } from '#server/store/accounts.ts';
import type { Db } from '#server/store/tables.ts';
import type { Draft } from './kind.ts';

/** For whatever cannot be done to an account in its present status. */
export function wrongStatus({ username, status }: AccountRow): Refusal {
  return conflict(`The account for username ${username} is ${status === 'active' ? 'not locked' : status}.`);
}

/** The account that a request is about, as it is now. */
export function subjectAccount(db: Db, request: Pick<Draft, 'account_id'>): Promise<AccountRow> {
  if (request.account_id === null) throw new Error('This kind of request is always about an account');
  return accountById(db, request.account_id);
}

/** The fields of a request about an account, of a kind of which it can have one open. */
export function aboutAccount(account: AccountRow): Omit<Draft, 'kind' | 'payload' | 'reason'> {
  const { id, username, first_name, last_name, email } = account;
  return {
    account_id: id,
    subject_key: username,
    claim_key: null,
    group_id: null,
    username,
    first_name,
    last_name,
    email,
  };
}
