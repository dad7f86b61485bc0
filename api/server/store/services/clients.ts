import type { Service } from '#model/services/services.ts';
import type { ClientSettings } from '#model/services/single-sign-on.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db, Tables } from '#server/store/tables.ts';

export interface StoredClient {
  service: Service;
  secret_hash: string;
  secret_created_at: string;
  settings: ClientSettings;
}

function storedClient(row: Tables['service_clients']): StoredClient {
  return { ...row, settings: JSON.parse(row.settings) as ClientSettings };
}

const clientOf = prepared<{ service: Service }, Tables['service_clients']>((db, blank) =>
  db
    .selectFrom('service_clients')
    .select(['service', 'secret_hash', 'secret_created_at', 'settings'])
    .where('service', '=', blank('service')),
);

export async function findClient(db: Db, service: Service): Promise<StoredClient | undefined> {
  const row = await clientOf.first(db, { service });
  return row && storedClient(row);
}

export async function allClients(db: Db): Promise<StoredClient[]> {
  return (await db.selectFrom('service_clients').selectAll().orderBy('service').execute()).map(storedClient);
}

export async function saveClient(db: Db, client: StoredClient): Promise<void> {
  const row = { ...client, settings: JSON.stringify(client.settings) };
  await db
    .insertInto('service_clients')
    .values(row)
    .onConflict((conflict) => conflict.column('service').doUpdateSet(row))
    .execute();
}

export async function deleteClient(db: Db, service: Service): Promise<void> {
  await db.deleteFrom('service_clients').where('service', '=', service).execute();
}
