import type { Actor } from './actor.ts';
import { holdsIn } from './groups.ts';

/** Whoever decides who is in a group moderates its lists. */
export function moderates(actor: Actor, list: { user_group: string }): boolean {
  return holdsIn(actor, 'ADJUDICATE_MEMBERSHIP_REQUEST', list.user_group);
}

export function seesMembersOf(actor: Actor, list: { user_group: string }): boolean {
  return holdsIn(actor, 'VIEW_MEMBERSHIP', list.user_group);
}
