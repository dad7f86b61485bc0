import { type RawBuilder, sql } from 'kysely';
import { BUILT_IN_IDS } from '#model/services/built-in.ts';
import type { Service, ServiceDetails } from '#model/services/services.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db } from '#server/store/tables.ts';

export type StoredService = ServiceDetails & { isRetired: boolean };

/** It grows with every edit. */
export const CATALOGUE_VERSION: RawBuilder<number> = sql`coalesce((select max(version) from services), 0)`;

const readVersion = prepared<Record<string, never>, { version: number }>((db) =>
  db.selectNoFrom(CATALOGUE_VERSION.as('version')),
);

export async function catalogueVersion(db: Db): Promise<number> {
  return (await readVersion.one(db, {})).version;
}

/** The services that a site admin has added, edited or retired. */
export async function storedServices(db: Db): Promise<{ version: number; services: StoredService[] }> {
  const rows = await db.selectFrom('services').selectAll().execute();
  return {
    version: Math.max(0, ...rows.map(({ version }) => version)),
    services: rows.map(({ version: _version, levels, retired_at, ...details }) => ({
      ...details,
      levels: JSON.parse(levels) as ServiceDetails['levels'],
      isRetired: retired_at !== null,
    })),
  };
}

/** A built-in service that has never been edited has no row, and counts as version 1. */
export async function serviceVersions(db: Db): Promise<Map<Service, number>> {
  const rows = await db.selectFrom('services').select(['id', 'version']).execute();
  return new Map([
    ...BUILT_IN_IDS.map((id) => [id, 1] as const),
    ...rows.map(({ id, version }) => [id, version + 1] as const),
  ]);
}

export async function writeService(db: Db, service: ServiceDetails, retiredAt: Date | null): Promise<void> {
  const { id, label, description, icon, url, subscription } = service;
  const columns = {
    label,
    description,
    icon,
    url,
    subscription,
    levels: JSON.stringify(service.levels),
    retired_at: retiredAt?.toISOString() ?? null,
    version: (await catalogueVersion(db)) + 1,
  };
  await db
    .insertInto('services')
    .values({ id, ...columns })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(columns))
    .execute();
}

export async function withoutRetired(db: Db, services: Service[]): Promise<Service[]> {
  const retired = await db.selectFrom('services').select('id').where('retired_at', 'is not', null).execute();
  return services.filter((service) => !retired.some(({ id }) => id === service));
}

export async function isServiceStored(db: Db, id: Service): Promise<boolean> {
  return (await db.selectFrom('services').select('id').where('id', '=', id).executeTakeFirst()) !== undefined;
}
