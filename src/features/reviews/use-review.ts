import { useParams } from 'react-router';
import { reviewsApi } from '#client/reviews.ts';
import type { Review } from '#model/reviews/reviews.ts';
import type { Query } from '#shared/reading/loaded.tsx';

const WHILE_BUSY_MS = 2000;

/** The review in the address. It is read again and again while the server is starting or closing it. */
export function useReview(): Query<Review> {
  const { reviewId: id = '' } = useParams();
  const { state } = reviewsApi.endpoints.getReview.useQueryState({ id }).data ?? {};
  const isBusy = state === 'starting' || state === 'closing';
  return reviewsApi.useGetReviewQuery({ id }, { pollingInterval: isBusy ? WHILE_BUSY_MS : 0 });
}
