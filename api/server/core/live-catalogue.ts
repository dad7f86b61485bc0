import type { Configuration } from '#model/configuration.ts';
import type { Catalogue } from '#model/services/services.ts';
import type { Settings } from '#server/base/settings.ts';
import { catalogueFields } from '#server/base/site.ts';
import { catalogueVersion, storedServices } from '#server/store/services/catalogue.ts';
import type { Db } from '#server/store/tables.ts';

const CHECK_EVERY_MS = 1000;

/**
 * Keeps the catalogue in a node's `site` up to date, in place, so that a long job sees an edit too. A read may be
 * a second behind. An edit deletes what it takes away, so all that lingers is a retired level below one still held.
 */
export class LiveCatalogue {
  private version = 0;
  private checkedAt = 0;
  private checkedIn: Db | undefined;

  constructor(
    private readonly site: Configuration,
    private readonly settings: Settings,
  ) {}

  /** False on a site that has only the built-in services as they came, and so has no single sign-on. */
  get hasStoredServices(): boolean {
    return this.version > 0;
  }

  isAt(version: number): boolean {
    return this.version === version;
  }

  /** So that a change never works from an old catalogue. Once in a transaction is enough, as an edit ends it. */
  async refreshUnderLock(tx: Db): Promise<void> {
    if (this.checkedIn !== tx) await this.refresh(tx);
    this.checkedIn = tx;
  }

  async refresh(db: Db): Promise<void> {
    if ((await catalogueVersion(db)) <= this.version) return;
    const { version, services } = await storedServices(db);
    // A refresh that began later may have ended first.
    if (version <= this.version) return;
    this.version = version;
    Object.assign(this.site, catalogueFields(this.settings, services));
  }

  /** Undefined when there is nothing to wait for, as is so for nearly every call. */
  refreshIfDue(db: Db, now: Date): Promise<void> | undefined {
    if (Math.abs(now.getTime() - this.checkedAt) < CHECK_EVERY_MS) return undefined;
    this.checkedAt = now.getTime();
    return this.refresh(db);
  }
}

/** For what is costly to work out from the catalogue: `build` runs again only after an edit. */
export function perCatalogue<Value>(site: Catalogue, build: () => Value): () => Value {
  let kept: { from: Catalogue['services']; value: Value } | undefined;
  return () => {
    if (kept?.from !== site.services) kept = { from: site.services, value: build() };
    return kept.value;
  };
}
