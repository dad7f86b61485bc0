import type { ReactElement } from 'react';
import { counted, figure } from '#model/counted.ts';
import type { GroupPreview } from '#model/groups/archiving.ts';
import { serviceLabel } from '#model/services/services.ts';
import { useSite } from '#shared/site/site.ts';
import { ScrollingList } from '#ui/data/scrolling-list.tsx';
import { Notice } from '#ui/notice.tsx';

/** The page of members that a preview asks for. */
export const NAMED_IN_PREVIEW = { max_results: 100 };

const WORDS = {
  loss: { one: 'loses', many: 'lose', lead: 'Loses', label: 'Who loses what', status: 'warning' },
  gain: { one: 'regains', many: 'regain', lead: 'Regains', label: 'Who regains what', status: 'info' },
} as const;

export function MembersConcerned({
  preview,
  change,
}: {
  preview: GroupPreview;
  change: keyof typeof WORDS;
}): ReactElement {
  const site = useSite();
  const { total, rows } = preview;
  const { one, many, lead, label, status } = WORDS[change];
  if (total === 0) return <Notice status="info">{`No one ${one} access.`}</Notice>;
  const byService = preview.services
    .filter(({ members }) => members > 0)
    .map(({ service, members }) => `${serviceLabel(service, site)} (${figure(members)})`);
  const summary = [
    `${counted(total, 'member')} ${total === 1 ? one : many} access.`,
    byService.length > 0 && `Services that members have only through this group: ${byService.join(', ')}.`,
    total > rows.length && `The first ${rows.length} are named here.`,
  ];
  return (
    <>
      <Notice status={status}>{summary.filter(Boolean).join(' ')}</Notice>
      <ScrollingList
        label={label}
        items={rows.map(({ name, username, names, services }) => ({
          title: `${name} (${username})`,
          detail: `${lead} ${[...names, ...services.map((service) => serviceLabel(service, site))].join(', ')}`,
        }))}
      />
    </>
  );
}
