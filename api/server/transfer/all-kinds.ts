import type { TransferKind } from '#model/transfer.ts';
import { accounts } from './accounts.ts';
import { groups } from './groups.ts';
import type { KindOfRecord } from './kind.ts';
import { memberships } from './memberships.ts';

export function withKind<Result>(
  records: TransferKind,
  work: <Row, Addition>(kind: KindOfRecord<Row, Addition>) => Result,
): Result {
  const byKind: Record<TransferKind, () => Result> = {
    accounts: () => work(accounts),
    groups: () => work(groups),
    memberships: () => work(memberships),
  };
  return byKind[records]();
}
