import { Stack, Text } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { differenceBetween, isEmpty } from '#model/groups/membership-difference.ts';
import { isLater, latestEnd } from '#model/groups/membership-end.ts';
import { grantedAtOnce, type MembershipState } from '#model/groups/membership-split.ts';
import { DifferenceList } from '#shared/groups/difference-list.tsx';
import { useSite } from '#shared/site/site.ts';
import { Notice } from '#ui/notice.tsx';
import { chosenNames, type DraftedChange } from './membership-draft.ts';
import { useDraft } from './membership-fields.tsx';
import type { MembershipSubject } from './use-membership-change.ts';

function stepBetween(from: MembershipState, to: MembershipState): DraftedChange | undefined {
  const difference = differenceBetween(from.names, to.names);
  if (from.end !== to.end) return { ...difference, ends_on: to.end ?? '' };
  return isEmpty(difference) ? undefined : difference;
}

function Part({ title, difference }: { title: string; difference: DraftedChange }): ReactElement {
  return (
    <Stack as="section" aria-label={title} gap="1">
      <Text textStyle="sm" color="fg.muted">
        {title}
      </Text>
      <DifferenceList difference={difference} />
    </Stack>
  );
}

/** What submitting would do, in words: what applies at once, and what waits. */
export function DraftDifference({
  subject: { group, current: names, endsOn = '' },
}: {
  subject: MembershipSubject;
}): ReactElement {
  const draft = useDraft();
  const [now] = useState(() => new Date());
  const current = { names, end: endsOn || null };
  const keepsEnd = names.length > 0 && draft.ends_on === endsOn;
  const wanted = {
    names: chosenNames(draft),
    end: keepsEnd ? current.end : draft.ends_on || latestEnd(group, now),
  };
  const mayDecide = group.permissions.includes('ADJUDICATE_MEMBERSHIP_REQUEST');
  const granted = grantedAtOnce(group, { current, wanted, mayDecide }, useSite());
  const [atOnce, waiting] = [stepBetween(current, granted), stepBetween(granted, wanted)];
  if (!atOnce && !waiting) {
    return (
      <Text textStyle="sm" color="fg.muted">
        Nothing yet. Choose above what should be different.
      </Text>
    );
  }
  return (
    <Stack gap="4">
      {atOnce && <Part title="Applies at once" difference={atOnce} />}
      {waiting && <Part title="Waits for an admin's approval" difference={waiting} />}
      {waiting && names.length > 0 && isLater(current.end, granted.end) && (
        <Notice status="warning">
          Your whole membership will end on {granted.end}, even if the rest is denied. Only an admin can make
          it later again.
        </Notice>
      )}
    </Stack>
  );
}
