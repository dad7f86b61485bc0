import { Box, Text } from '@chakra-ui/react';
import { ListChecks, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { reviewsApi } from '#client/reviews.ts';
import { figure } from '#model/counted.ts';
import { countText, reportPath, type Review, reviewPath } from '#model/reviews/reviews.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Empty } from '#ui/empty.tsx';
import { ButtonLink, TextLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';
import { scopeText, SILENCE_WORDS } from './review-wording.ts';
import { Schedules } from './schedules.tsx';

function Standing({ review: { id, name, state, totals, waiting } }: { review: Review }): ReactElement {
  if (state === 'closed' && totals) {
    return (
      <TextLink to={reportPath(id)} aria-label={`Report of ${name}`} standalone>
        Report
      </TextLink>
    );
  }
  return (
    <div>
      <Text fontWeight={waiting > 0 ? 'medium' : undefined}>
        {waiting > 0 ? `${countText(waiting)} waiting for you` : 'Nothing waits for you'}
      </Text>
      {totals && (
        <Text color="fg.muted" textStyle="xs">
          {figure(totals.decided)} of {figure(totals.items)} decided
        </Text>
      )}
    </div>
  );
}

const COLUMNS: Column<Review>[] = [
  {
    heading: 'Review',
    cell: (review) => (
      <Box minW="0">
        <TextLink to={reviewPath(review.id)} standalone>
          {review.name}
        </TextLink>
        <Text color="fg.muted" textStyle="xs" lineClamp={2}>
          {scopeText(review)}
        </Text>
      </Box>
    ),
  },
  { heading: 'Due', cell: ({ due_on }) => <Text whiteSpace="nowrap">{due_on}</Text> },
  { heading: 'On silence', cell: ({ on_silence }) => SILENCE_WORDS[on_silence] },
  { heading: 'Status', cell: ({ state }) => <StatusBadge status={state} /> },
  { heading: 'Progress', cell: (review) => <Standing review={review} /> },
];

export function ReviewsPage(): ReactElement {
  const { can } = useSession();
  const paging = usePaging();
  const query = reviewsApi.useListReviewsQuery(paging.query);
  const start = can('MANAGE_REVIEWS') && (
    <ButtonLink to="/start-access-review" size="sm">
      <Plus /> Start Review
    </ButtonLink>
  );
  const none = (
    <Empty
      icon={ListChecks}
      title={
        can('VIEW_REVIEWS') ? 'There are no access reviews yet' : 'No access review concerns your groups'
      }
    >
      A site admin can start one, to have each group's admins confirm who still needs their access.
    </Empty>
  );
  return (
    <Page title="Access Reviews" description="Confirm who still needs their access." actions={start}>
      <PagedList query={query} paging={paging} empty={none}>
        {(rows) => <DataTable label="Access reviews" columns={COLUMNS} rows={rows} />}
      </PagedList>
      {query.data && can('VIEW_REVIEWS') && <Schedules />}
    </Page>
  );
}
