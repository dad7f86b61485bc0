import { Box, Flex, Text } from '@chakra-ui/react';
import { type ReactElement, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { ownServicesApi } from '#client/own-services.ts';
import { requestsApi } from '#client/requests.ts';
import { reviewsApi } from '#client/reviews.ts';
import { supportedServices } from '#model/configuration.ts';
import type { RequestKind } from '#model/requests/request-kinds.ts';
import { offeredServices } from '#model/services/services.ts';
import { AUTHENTICATION_TYPES } from '#model/sign-in/authentication.ts';
import type { Query } from '#shared/reading/loaded.tsx';
import { mayOpenQueue, useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import {
  ADMIN_ENTRIES,
  ADMIN_GROUPS,
  ALL_ADMIN_ENTRIES,
  currentEntry,
  MEMBER_ENTRIES,
  REVIEWS_ENTRY,
  type SideBarEntry,
  type SideBarGroup,
} from './side-bar-entries.ts';
import { EntryLink, FoldingGroup, rowSizes, SectionHeading, Submenu } from './side-bar-rows.tsx';

/** Reads a query again on each navigation. A timer's calls would count as activity, and keep an unattended sign-in alive. */
function useKeptUp<Data>(query: Query<Data> & { isUninitialized: boolean }): Data | undefined {
  const { data, isUninitialized: isSkipped, refetch } = query;
  const { key } = useLocation();
  useEffect(() => {
    if (!isSkipped) refetch();
  }, [key, isSkipped, refetch]);
  return isSkipped ? undefined : data;
}

function useWaitingCounts(): Partial<Record<`total_${RequestKind}`, number>> {
  const session = useSession();
  const site = requestsApi.useGetRequestSummaryQuery(undefined, {
    skip: !session.can('VIEW_REQUEST_SUMMARY'),
  });
  const groups = requestsApi.useCountMembershipRequestsQuery(undefined, {
    skip: !mayOpenQueue(session, 'membership', 'list'),
  });
  return { ...useKeptUp(site), ...useKeptUp(groups) };
}

function useReviews(): { waiting: number; has_reviews: boolean } | undefined {
  const { can, is_group_admin } = useSession();
  const mayReview = can('MANAGE_REVIEWS') || is_group_admin === true;
  return useKeptUp(reviewsApi.useCountReviewItemsQuery(undefined, { skip: !mayReview }));
}

function useHasServicesToShow(): boolean {
  const { username } = useSession();
  const hasAddress = offeredServices(useSite()).some(({ url }) => url !== '');
  const { data } = ownServicesApi.useListServiceSessionsQuery(
    { username, max_results: 1 },
    { skip: hasAddress },
  );
  return hasAddress || Boolean(data?.rows.length);
}

/** The label of the open group, and what opens or folds one until the next navigation. */
function useOpenGroup(groups: SideBarGroup[]): [string | undefined, (label: string) => void] {
  const { key, pathname } = useLocation();
  const [chosen, setChosen] = useState<{ at: string; label: string | undefined }>();
  const current = currentEntry(pathname);
  const usual = groups.find(({ entries }) => current && entries.includes(current)) ?? groups[0];
  const open = chosen?.at === key ? chosen.label : usual?.label;
  return [open, (label) => setChosen({ at: key, label: label === open ? undefined : label })];
}

export function SideBar(): ReactElement {
  const session = useSession();
  const { can, name, username } = session;
  const services = supportedServices(useSite());
  const counts = useWaitingCounts();
  const supported = useSite().supportedAuthentications;
  const hasServices = useHasServicesToShow();
  const reviews = useReviews();
  const isOffered = (entry: SideBarEntry): boolean => {
    const { permission, queue, methods, needsServices } = entry;
    if (entry === REVIEWS_ENTRY && reviews?.has_reviews) return true;
    if (needsServices && !hasServices) return false;
    if (methods && !AUTHENTICATION_TYPES.some((method) => methods[method] && supported[method])) return false;
    return queue ? mayOpenQueue(session, queue, 'list') : !permission || can(permission);
  };

  const countOf = (entry: SideBarEntry): number =>
    (entry === REVIEWS_ENTRY ? reviews?.waiting : entry.queue && counts[`total_${entry.queue}`]) ?? 0;
  const groups = ADMIN_GROUPS.filter(({ entries }) => entries.some(isOffered));
  const [openGroup, toggleGroup] = useOpenGroup(groups);

  const list = (entries: SideBarEntry[]): ReactElement => (
    <ul>
      {entries.filter(isOffered).map((entry) => (
        <li key={entry.path}>
          {entry.submenu && services.includes(entry.submenu.service) ? (
            <Submenu entry={entry}>{list(entry.submenu.entries)}</Submenu>
          ) : (
            <EntryLink entry={entry} count={countOf(entry)} />
          )}
        </li>
      ))}
    </ul>
  );
  const offered = ALL_ADMIN_ENTRIES.filter(isOffered);
  // A group admin who has only the membership queue does not count as staff.
  const isStaff = can('VIEW_REQUEST_SUMMARY');
  return (
    <Flex as="nav" aria-label="Main" direction="column" minH="full" css={rowSizes(isStaff)}>
      {list(isStaff ? MEMBER_ENTRIES : [...MEMBER_ENTRIES, ...offered])}
      {isStaff && (
        <>
          <SectionHeading>Administration</SectionHeading>
          {list(ADMIN_ENTRIES)}
          {groups.map(({ label, entries }) => (
            <FoldingGroup
              key={label}
              label={label}
              count={entries.filter(isOffered).reduce((sum, entry) => sum + countOf(entry), 0)}
              isOpen={label === openGroup}
              onToggle={() => toggleGroup(label)}
            >
              {list(entries)}
            </FoldingGroup>
          ))}
        </>
      )}
      <Box
        mt="auto"
        px="2"
        pt="1"
        display={isStaff ? 'flex' : 'block'}
        gap="2"
        textStyle={isStaff ? 'xs' : 'sm'}
      >
        <Text fontWeight="medium" truncate>
          {name}
        </Text>
        <Text color="fg.muted" truncate>
          Signed in as {username}
        </Text>
      </Box>
    </Flex>
  );
}
