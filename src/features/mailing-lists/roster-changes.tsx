import type { ReactElement, ReactNode } from 'react';
import { figure } from '#model/counted.ts';
import type { ListPreview } from '#model/lists/mailing-lists.ts';
import { ScrollingList } from '#ui/data/scrolling-list.tsx';
import { Notice } from '#ui/notice.tsx';

function People({
  verb,
  people: { total, rows },
}: {
  verb: 'join' | 'leave';
  people: ListPreview['joining'];
}): ReactNode {
  if (total === 0) return null;
  const who = total === 1 ? `1 person ${verb}s` : `${figure(total)} people ${verb}`;
  return (
    <>
      <Notice status={verb === 'leave' ? 'warning' : 'info'}>
        {`${who} the list.${total > rows.length ? ` The first ${rows.length} are named here.` : ''}`}
      </Notice>
      <ScrollingList
        label={`Who ${verb}s`}
        items={rows.map(({ user_full_name, user_email }) => ({ title: user_full_name, detail: user_email }))}
      />
    </>
  );
}

export function RosterChanges({ joining, leaving }: ListPreview): ReactElement {
  if (joining.total + leaving.total === 0)
    return <Notice status="info">No one joins or leaves the list.</Notice>;
  return (
    <>
      <People verb="join" people={joining} />
      <People verb="leave" people={leaving} />
    </>
  );
}
