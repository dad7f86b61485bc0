import type { Caller } from '#test/support/caller.ts';
import { type Persona, signedIn } from '#test/support/personas.ts';
import type { Site } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';
import { startWithGroup } from './groups.ts';

export const STAND_IN: Persona = { username: 'sam', first_name: 'Sam', last_name: 'Second' };

/** Names sam in `radar`, from today for a week, unless `wanted` says otherwise. */
export function nameStandIn(site: Site, admin: Caller, wanted: object = {}, groupId = 'radar') {
  const term = { person: 'sam', starts_on: inDays(site, 0), ends_on: inDays(site, 7) };
  return admin.post(`/usergroups/${groupId}/stand-ins`, { ...term, ...wanted });
}

/** `startWithGroup`, with sam standing in for gus. He is not a member. */
export async function startWithStandIn(...options: Parameters<typeof startWithGroup>) {
  const { site, gus, mia } = await startWithGroup(...options);
  const sam = await signedIn(site, STAND_IN);
  const { status, text, body } = await nameStandIn(site, gus);
  if (status !== 200) throw new Error(`No stand-in was named: ${text}`);
  const standInId: number = body.id;
  return { site, gus, mia, sam, standInId };
}
