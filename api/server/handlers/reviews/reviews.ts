import type { reviewsMap } from '#map/reviews.ts';
import { MOST_COUNTED, type Review } from '#model/reviews/reviews.ts';
import { BATCH_SIZE } from '#server/base/batches.ts';
import { conflict, forbidden, notFound } from '#server/base/refusal.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { runEach } from '#server/handlers/run-each.ts';
import { type Actor, holds } from '#server/policy/actor.ts';
import { advanceWithinCall } from '#server/reviews/advance.ts';
import { beginClosing, outcomesOf } from '#server/reviews/close.ts';
import { decideItem, refuseUnlessOpen } from '#server/reviews/decide.ts';
import {
  asReviewer,
  countWaiting,
  refuseKeyTakingRoles,
  takesRolesBySilence,
} from '#server/reviews/reviewers.ts';
import { addSchedule, stopSchedule } from '#server/reviews/schedules.ts';
import { OPEN_STAGES, stateOf } from '#server/reviews/stages.ts';
import { checkedPlan, startReview } from '#server/reviews/start.ts';
import { findSeal, verifyReview } from '#server/reviews/verify.ts';
import { asPage } from '#server/store/db/search.ts';
import { itemIdsAskedOf, itemIdsOnPage } from '#server/store/reviews/item-lists.ts';
import { itemsAfter } from '#server/store/reviews/items.ts';
import {
  allSchedules,
  pageOfReviews,
  type ReviewRow,
  reviewsAt,
  usernamesById,
} from '#server/store/reviews/reviews.ts';
import type { Moment } from '#server/store/tables.ts';
import { evidenceCsv } from './evidence-csv.ts';
import { presentItems } from './present-item.ts';

const FIRST = { start_index: 0, max_results: 1, term: '' };

/** Undefined for those who read every review in full. */
const adminIdOf = (actor: Actor): number | undefined => (holds(actor, 'VIEW_REVIEWS') ? undefined : actor.id);

/** To anyone who has no part in it, a review answers as one that does not exist. */
async function permittedReview(moment: Moment, actor: Actor, id: number): Promise<ReviewRow> {
  const [review] = (await pageOfReviews(moment, { id, adminId: adminIdOf(actor) }, FIRST)).rows;
  if (!review) throw notFound();
  return review;
}

async function closedReview(moment: Moment, actor: Actor, id: number): Promise<ReviewRow> {
  const review = await permittedReview(moment, actor, id);
  if (review.stage !== 'closed') throw conflict('This review is not closed yet, so it has no report.');
  return review;
}

async function presentReview(
  moment: Moment,
  actor: Actor,
  review: ReviewRow,
  usernames: Map<number | null, string>,
): Promise<Review> {
  const { id, name, scope, on_silence, due_on } = review;
  const seesAll = holds(actor, 'VIEW_REVIEWS');
  const outcomes = review.stage === 'closed' ? outcomesOf(review) : {};
  return {
    id,
    name,
    scope,
    groups: (JSON.parse(review.chosen_groups) as string[]).filter(
      (group) => seesAll || actor.adminOf.has(group),
    ),
    on_silence,
    state: stateOf(review, moment.now),
    due_on,
    started: review.started_at,
    started_by: usernames.get(review.started_by) ?? null,
    closed: review.closed_at,
    closed_by: usernames.get(review.closed_by) ?? null,
    totals: seesAll ? { items: review.item_count, decided: review.decided_count, outcomes } : null,
    waiting: await countWaiting(moment, asReviewer(actor), review),
  };
}

const peopleIn = ({ started_by, closed_by }: ReviewRow): (number | null)[] => [started_by, closed_by];

export const reviewsHandlers: Handlers<typeof reviewsMap> = {
  async listReviews(call) {
    const { actor } = call;
    const page = await pageOfReviews(call, { adminId: adminIdOf(actor) }, call.input);
    const usernames = await usernamesById(call.db, page.rows.flatMap(peopleIn));
    const rows: Review[] = [];
    for (const review of page.rows) rows.push(await presentReview(call, actor, review, usernames));
    return { ...page, rows };
  },

  async countReviewItems(call) {
    let waiting = 0;
    for (const review of await reviewsAt(call.db, OPEN_STAGES))
      if (waiting < MOST_COUNTED) waiting += await countWaiting(call, asReviewer(call.actor), review);
    const { rows } = await pageOfReviews(call, { adminId: adminIdOf(call.actor) }, FIRST);
    return { waiting: Math.min(waiting, MOST_COUNTED), has_reviews: rows.length > 0 };
  },

  async startReview(call) {
    const { repeat_months, ...asked } = call.input;
    const id = await call.change(async (change, { actor }) => {
      const plan = await checkedPlan(change, asked);
      if (takesRolesBySilence(plan)) refuseKeyTakingRoles(actor);
      if (repeat_months > 0) await addSchedule(change, plan, repeat_months);
      return startReview(change, plan, actor.id);
    });
    await advanceWithinCall(call, id);
    return { ...OK, id };
  },

  async getReview(call) {
    const review = await permittedReview(call, call.actor, call.input.id);
    return presentReview(call, call.actor, review, await usernamesById(call.db, peopleIn(review)));
  },

  async listReviewItems(call) {
    const { actor, input } = call;
    const { show, term, outcome, start_index, max_results } = input;
    const review = await permittedReview(call, actor, input.id);
    const filter = { reviewId: review.id, term, outcome, isWaiting: show === 'waiting' };
    const ids =
      show === 'all'
        ? await itemIdsOnPage(call, { ...filter, adminId: adminIdOf(actor) }, input)
        : (await itemIdsAskedOf(call, asReviewer(actor), filter, start_index + max_results + 1)).slice(
            start_index,
          );
    const page = asPage(ids, input);
    return { ...page, rows: await presentItems(call, actor, review, page.rows) };
  },

  async decideReviewItems(call) {
    const { id, items, comment } = call.input;
    const review = await permittedReview(call, call.actor, id);
    if (!asReviewer(call.actor).isSiteAdmin && call.actor.adminOf.size === 0) throw forbidden();
    refuseUnlessOpen(review, call.now);
    const { results } = await runEach(
      call,
      items.map((asked) => ({
        item: String(asked.id),
        work: async (change, { actor }) =>
          decideItem(change, actor, await permittedReview(change, actor, id), {
            ...asked,
            comment: asked.comment || comment,
          }),
      })),
    );
    return { ...OK, results: results.map((result) => ({ ...result, id: Number(result.item) })) };
  },

  async closeReview(call) {
    const { id, skip_silence } = call.input;
    await call.change(async (change, { actor }) => {
      const review = await permittedReview(change, actor, id);
      refuseUnlessOpen(review, change.now);
      if (takesRolesBySilence(review) && !skip_silence) refuseKeyTakingRoles(actor);
      await beginClosing(change, review, { closerId: actor.id, skipsSilence: skip_silence });
    });
    await advanceWithinCall(call, id);
    return OK;
  },

  async verifyReview(call) {
    const { id } = await closedReview(call, call.actor, call.input.id);
    return verifyReview(call.db, call.keys, id);
  },

  async exportReview(call) {
    const { db, actor, input } = call;
    const review = await closedReview(call, actor, input.id);
    const ids = (await itemsAfter(db, review.id, input.after ?? 0, BATCH_SIZE)).map(({ id }) => id);
    const items = await presentItems(call, actor, review, ids);
    const isFirst = input.after === undefined;
    // Each part, because a caller can start at any.
    await call.change(async ({ audit }) =>
      audit({
        action: isFirst ? 'review.exported' : 'review.export-continued',
        details: { review: review.id, rows: items.length },
      }),
    );
    return {
      csv: evidenceCsv(items, await findSeal(db, review.id), isFirst),
      next: ids[BATCH_SIZE - 1] ?? null,
    };
  },

  listReviewSchedules: async ({ db }) => ({
    rows: (await allSchedules(db)).map((row) => ({
      ...row,
      groups: JSON.parse(row.chosen_groups) as string[],
    })),
  }),

  async stopReviewSchedule({ input, change: open }) {
    await open((change) => stopSchedule(change, input.id));
    return OK;
  },
};
