import * as v from 'valibot';

export const CHECKLIST_STEPS = ['mail', 'second-admin', 'first-service', 'backups'] as const;
export type ChecklistStep = (typeof CHECKLIST_STEPS)[number];

export const checklistSchema = v.object({
  /** Empty once the list is dismissed, and on a site that was set up before there was a list. */
  steps: v.array(v.object({ step: v.picklist(CHECKLIST_STEPS), is_done: v.boolean() })),
  /** PostgreSQL's own tools make the backups there, so that step is never seen to be done. */
  is_on_postgres: v.boolean(),
});
