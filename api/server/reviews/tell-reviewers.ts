import { CASCADES_PER_CHANGE } from '#server/base/batches.ts';
import type { Change } from '#server/core/change.ts';
import { reviewWaitsMail } from '#server/mail/reviews.ts';
import { activeHoldersOf } from '#server/store/accounts/roles.ts';
import { nextGroupAdmins } from '#server/store/reviews/reviewers.ts';
import { enterStage, type ReviewRow, updateReview } from '#server/store/reviews/reviews.ts';
import { countWaiting } from './reviewers.ts';

/** Mails the next batch of reviewers who have something waiting. It goes by person, so each gets one mail. */
export async function tellReviewers(change: Change, review: ReviewRow): Promise<void> {
  const { db } = change;
  // What waits for a site admin takes longest to count, so a batch ends with the first of them.
  const siteAdmin = (await activeHoldersOf(change, ['site-admin'])).find(({ id }) => id > review.after_id);
  const groupAdmins = await nextGroupAdmins(change, review.id, review.after_id, CASCADES_PER_CHANGE);
  const people = siteAdmin ? [...groupAdmins.filter(({ id }) => id < siteAdmin.id), siteAdmin] : groupAdmins;
  const batch = people.slice(0, CASCADES_PER_CHANGE);

  for (const { id, email } of batch) {
    const waiting = await countWaiting(change, { id, isSiteAdmin: id === siteAdmin?.id }, review);
    if (waiting > 0) change.notify(email, reviewWaitsMail(review, waiting, review.stage === 'reminding'));
  }
  const last = batch.at(-1);
  await (last ? updateReview(db, review.id, { after_id: last.id }) : enterStage(db, review.id, 'open'));
}
