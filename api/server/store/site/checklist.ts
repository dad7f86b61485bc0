import type { Db } from '#server/store/tables.ts';
import { deleteFact, findFact, saveFact } from './site-facts.ts';

const CHECKLIST = 'set-up-checklist';
const LAST_BACKUP = 'last-backup';

export function openChecklist(db: Db): Promise<void> {
  return saveFact(db, CHECKLIST, 'open');
}

export function closeChecklist(db: Db): Promise<void> {
  return deleteFact(db, CHECKLIST);
}

export async function isChecklistOpen(db: Db): Promise<boolean> {
  return (await findFact(db, CHECKLIST)) !== undefined;
}

export function recordBackup(db: Db, now: Date): Promise<void> {
  return saveFact(db, LAST_BACKUP, now.toISOString());
}

export async function hasBeenBackedUp(db: Db): Promise<boolean> {
  return (await findFact(db, LAST_BACKUP)) !== undefined;
}

/** Whether a service has single sign-on, or anyone has been let in to one, as by the proxy check. */
export async function hasServiceInUse(db: Db): Promise<boolean> {
  const client = await db.selectFrom('service_clients').select('service').limit(1).executeTakeFirst();
  const use = await db.selectFrom('service_uses').select('service').limit(1).executeTakeFirst();
  return client !== undefined || use !== undefined;
}
