import type { checklistMap } from '#map/checklist.ts';
import { CHECKLIST_STEPS, type ChecklistStep } from '#model/checklist.ts';
import type { Settings } from '#server/base/settings.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { activeHoldersOf } from '#server/store/accounts/roles.ts';
import { isPostgres } from '#server/store/db/database.ts';
import {
  closeChecklist,
  hasBeenBackedUp,
  hasServiceInUse,
  isChecklistOpen,
} from '#server/store/site/checklist.ts';
import type { Moment } from '#server/store/tables.ts';

async function whatIsDone(moment: Moment, settings: Settings): Promise<Record<ChecklistStep, boolean>> {
  const { db } = moment;
  return {
    mail: Boolean(settings.SMTP_URL),
    'second-admin': (await activeHoldersOf(moment, ['site-admin'])).length > 1,
    'first-service': Boolean(settings.LDAP_URL ?? settings.ARTIFACTORY_URL) || (await hasServiceInUse(db)),
    // A backup from before a move to PostgreSQL says nothing about the new database.
    backups: !isPostgres(db) && (await hasBeenBackedUp(db)),
  };
}

export const checklistHandlers: Handlers<typeof checklistMap> = {
  async getChecklist(call) {
    const is_on_postgres = isPostgres(call.db);
    if (!(await isChecklistOpen(call.db))) return { steps: [], is_on_postgres };
    const done = await whatIsDone(call, call.settings);
    return { steps: CHECKLIST_STEPS.map((step) => ({ step, is_done: done[step] })), is_on_postgres };
  },

  dismissChecklist: (call) =>
    call.change(async (change) => {
      if (await isChecklistOpen(change.db)) {
        await closeChecklist(change.db);
        change.audit({ action: 'site.checklist-dismissed', details: {} });
      }
      return OK;
    }),
};
