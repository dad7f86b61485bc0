import { type ReactElement, useState } from 'react';
import { groupsApi } from '#client/groups.ts';
import { counted } from '#model/counted.ts';
import type { Group } from '#model/groups/groups.ts';
import { isLater, latestEnd } from '#model/groups/membership-end.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { Notice } from '#ui/notice.tsx';

export function isTighter(days: number, group: Group): boolean {
  return days < (group.max_membership_days ?? Infinity);
}

/** Says how many memberships a new or shorter limit would cut short, before it is saved. */
export function LimitPreview({ id, days }: { id: string; days: number }): ReactElement {
  const query = groupsApi.useListEndDatesQuery({ id });
  const [now] = useState(() => new Date());
  const latest = latestEnd({ max_membership_days: days }, now);
  return (
    <Loaded query={query}>
      {({ rows }) => {
        const count = rows.reduce((sum, row) => sum + (isLater(row.ends_on, latest) ? row.members : 0), 0);
        return count === 0 ? (
          <Notice status="info">No present membership lasts longer than this.</Notice>
        ) : (
          <Notice status="warning">
            {`${counted(count, 'membership')} would now end on ${latest}, and each member would be told by mail. Raising the limit later does not lengthen them; Move End Dates does.`}
          </Notice>
        );
      }}
    </Loaded>
  );
}
