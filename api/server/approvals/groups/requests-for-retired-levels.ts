import { groupName } from '#model/groups/group-names.ts';
import { cancelRequest } from '#server/approvals/engine/cancel-request.ts';
import { CASCADES_PER_CHANGE } from '#server/base/batches.ts';
import type { Change } from '#server/core/change.ts';
import { openRequestsWithSuffixes } from '#server/store/requests/group-requests.ts';

/** Cancels one batch of the requests for levels of a service that have been retired. */
export async function cancelRequestsForRetiredLevels(
  change: Change,
  suffixes: string[],
): Promise<'more' | undefined> {
  const stranded = (await openRequestsWithSuffixes(change.db, suffixes)).flatMap((request) => {
    const { user_group, join } = request.payload;
    const name = suffixes.map((suffix) => groupName(user_group, suffix)).find((each) => join.includes(each));
    return name ? { request, name } : [];
  });
  for (const { request, name } of stranded.slice(0, CASCADES_PER_CHANGE))
    await cancelRequest(
      change,
      request,
      `It named ${name}, which has been retired. You can ask again without it.`,
    );
  return stranded.length > CASCADES_PER_CHANGE ? 'more' : undefined;
}
