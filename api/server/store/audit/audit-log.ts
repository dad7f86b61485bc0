import { sql } from 'kysely';
import type { AuditAction, DetailsOf } from '#model/audit/events.ts';
import { inPacedBatches } from '#server/base/batches.ts';
import { sign } from '#server/base/secrets.ts';
import { insertRows } from '#server/store/db/insert-rows.ts';
import type { Db, Tables, Time } from '#server/store/tables.ts';

export type AuditRow = Tables['audit_log'];
export type AuditRecord = Omit<AuditRow, 'sequence' | 'hash' | 'action'> & { action: AuditAction };

/** A stored record of one of these actions, with its details read. */
export type RecordOf<Action extends AuditAction> = {
  [Each in Action]: Omit<AuditRow, 'action' | 'details'> & { action: Each; details: DetailsOf<Each> };
}[Action];

export function withDetails<Action extends AuditAction>(row: AuditRow): RecordOf<Action> {
  return { ...row, details: JSON.parse(row.details) as unknown } as RecordOf<Action>;
}

/** This layout is part of the data format: stored chains are checked against it. */
export function chainHash(key: string, previousHash: string, row: Omit<AuditRow, 'hash'>): string {
  const { sequence, recorded_at, actor, source, action, subject, group_id, details } = row;
  return sign(
    key,
    JSON.stringify([previousHash, sequence, recorded_at, actor, source, action, subject, group_id, details]),
  );
}

/** The last record of a chain. An empty chain's is number 0. */
export interface ChainHead {
  sequence: number;
  hash: string;
}

export const HEAD_COLUMNS = [
  sql<number>`coalesce((select max(sequence) from audit_log), 0)`.as('sequence'),
  sql<string>`coalesce((select hash from audit_log order by sequence desc limit 1), '')`.as('hash'),
] as const;

export function headOfLog(db: Db): Promise<ChainHead> {
  return db.selectNoFrom(HEAD_COLUMNS).executeTakeFirstOrThrow();
}

export async function firstRecordTime(db: Db): Promise<Time | undefined> {
  const first = db.selectFrom('audit_log').select('recorded_at').where('sequence', '=', 1);
  return (await first.executeTakeFirst())?.recorded_at;
}

/** `after` is the log's head, read in this exclusive transaction so that it cannot have moved. */
export async function appendToAuditLog(
  tx: Db,
  key: string,
  records: AuditRecord[],
  after: ChainHead,
): Promise<AuditRow[]> {
  let head = after;
  const stored: AuditRow[] = [];
  for await (const batch of inPacedBatches(records)) {
    const rows = batch.map((record) => {
      const row = { ...record, sequence: head.sequence + 1 };
      head = { sequence: row.sequence, hash: chainHash(key, head.hash, row) };
      return { ...row, hash: head.hash };
    });
    await insertRows(tx, 'audit_log', rows);
    stored.push(...rows);
  }
  return stored;
}
