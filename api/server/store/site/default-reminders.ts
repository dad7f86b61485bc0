import type { Db } from '#server/store/tables.ts';
import { findFact, saveFact } from './site-facts.ts';

const REMINDS_BY_DEFAULT = 'reminds-by-default';

/** At a database's first start. A site that 0.1.0 began lacks this, so that its upgrade starts no mail unasked. */
export function startWithReminders(db: Db): Promise<void> {
  return saveFact(db, REMINDS_BY_DEFAULT, 'on');
}

export async function remindsByDefault(db: Db): Promise<boolean> {
  return (await findFact(db, REMINDS_BY_DEFAULT)) !== undefined;
}
