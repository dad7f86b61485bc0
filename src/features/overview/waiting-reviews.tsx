import type { ReactElement } from 'react';
import { reviewsApi } from '#client/reviews.ts';
import { countText, type Review, reviewPath } from '#model/reviews/reviews.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';

/** Reviews come newest first, so the open ones are among the first of them. */
const REVIEWS_READ = 100;

const COLUMNS: Column<Review>[] = [
  {
    heading: 'Review',
    cell: ({ id, name }) => (
      <TextLink to={reviewPath(id)} standalone>
        {name}
      </TextLink>
    ),
  },
  { heading: 'To decide', cell: ({ waiting }) => countText(waiting) },
  { heading: 'Due', cell: ({ due_on }) => due_on },
];

function ReviewTable(): ReactElement {
  return (
    <Loaded query={reviewsApi.useListReviewsQuery({ max_results: REVIEWS_READ })}>
      {({ rows }) => (
        <DataTable
          label="Reviews that wait for me"
          columns={COLUMNS}
          rows={rows.filter(({ waiting }) => waiting > 0).toReversed()}
        />
      )}
    </Loaded>
  );
}

/** The open access reviews in which the person has items to decide, the oldest first. */
export function WaitingReviews(): ReactElement | null {
  const { data, isError } = reviewsApi.useCountReviewItemsQuery();
  if (isError)
    return <Notice status="warning">The access reviews that wait for you could not be read.</Notice>;
  return data?.waiting ? <ReviewTable /> : null;
}
