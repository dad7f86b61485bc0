// An invitation's link works once, so a reload could only say that it has been used. The browser's history entry
// therefore keeps how it ended. Opening the link afresh makes a new entry, and asks the server.
import * as v from 'valibot';
import { invitationOfferSchema } from '#model/groups/invitations.ts';

const usedSchema = v.pick(invitationOfferSchema, ['group_name', 'existing']);
export type UsedInvitation = v.InferOutput<typeof usedSchema>;

const entrySchema = v.object({ usedInvitation: usedSchema });

export function readUsedInvitation(): UsedInvitation | undefined {
  const entry: unknown = window.history.state;
  return v.is(entrySchema, entry) ? entry.usedInvitation : undefined;
}

/** Not through the router, which would start the screen again. */
export function keepUsedInvitation({ group_name, existing }: UsedInvitation): void {
  window.history.replaceState({ ...window.history.state, usedInvitation: { group_name, existing } }, '');
}
