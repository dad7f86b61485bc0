import type { Service } from '#model/services/services.ts';
import { insertRows } from '#server/store/db/insert-rows.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db } from '#server/store/tables.ts';

export async function insertSubscription(db: Db, accountId: number, service: Service): Promise<void> {
  await insertRows(db, 'subscriptions', [{ account_id: accountId, service }]);
}

const unsubscribe = prepared<{ accountId: number; service: Service }>((db, blank) =>
  db
    .deleteFrom('subscriptions')
    .where('account_id', '=', blank('accountId'))
    .where('service', '=', blank('service')),
);

export async function deleteSubscription(db: Db, accountId: number, service: Service): Promise<void> {
  await unsubscribe(db, { accountId, service });
}
