import type { Permission } from '#model/accounts/permissions.ts';
import { bringIntoForce, finishFollowUps } from '#server/approvals/groups/follow-ups/follow-ups.ts';
import type { CallBase } from '#server/auth/call.ts';
import type { Change } from '#server/core/change.ts';
import type { Actor } from '#server/policy/actor.ts';
import { followUpsOf } from '#server/store/groups/follow-ups.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import { permittedGroup } from './permitted-group.ts';

type FindPermitted = (change: Change, actor: Actor) => Promise<StoredGroup>;

export function needing(permission: Permission, id: string): FindPermitted {
  return (change, actor) => permittedGroup(change, actor, id, permission);
}

/**
 * A change to a whole group. The follow-ups of earlier ones are finished first, or it could bring back what they have
 * yet to take away. It returns once its own effects are in force.
 */
export async function changeWholeGroup<Result>(
  call: CallBase<unknown, { actor: Actor }>,
  permitted: FindPermitted,
  work: (change: Change, group: StoredGroup, actor: Actor) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const { id, done } = await call.change(async (change, { actor }) => {
      const group = await permitted(change, actor);
      const isBusy = (await followUpsOf(change.db, group.id)).length > 0;
      return { id: group.id, done: isBusy ? undefined : { result: await work(change, group, actor) } };
    });
    await (done ? bringIntoForce : finishFollowUps)(call, id);
    if (done) return done.result;
  }
}
