import type { Service } from '#model/services.ts';
import type { Db } from './tables.ts';

export async function directSubscriptions(db: Db, accountId: number): Promise<Service[]> {
  const rows = await db
    .selectFrom('subscriptions')
    .select('service')
    .where('account_id', '=', accountId)
    .execute();
  return rows.map(({ service }) => service);
}

export async function insertSubscription(db: Db, accountId: number, service: Service): Promise<void> {
  await db.insertInto('subscriptions').values({ account_id: accountId, service }).execute();
}

export async function deleteSubscription(db: Db, accountId: number, service: Service): Promise<void> {
  await db
    .deleteFrom('subscriptions')
    .where('account_id', '=', accountId)
    .where('service', '=', service)
    .execute();
}
