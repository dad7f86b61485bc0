import * as v from 'valibot';
import { pageQuerySchema, pageSchema, rowIdField } from '#model/paging.ts';
import {
  decisionResultSchema,
  decisionsSchema,
  ITEM_VIEWS,
  itemSchema,
  OUTCOMES,
} from '#model/reviews/items.ts';
import {
  type NewReview,
  newReviewSchema,
  reviewSchema,
  scheduleSchema,
  verificationSchema,
} from '#model/reviews/reviews.ts';
import { type Area, noInput, success } from './endpoint.ts';

const one = v.object({ id: rowIdField });
/** The handlers narrow it to those who read every review, and the admins of a group that is in this one. */
const read = { method: 'GET', access: 'signed-in', keys: 'read', provides: ['Review'] } as const;
const oversee = { ...read, access: { permission: 'VIEW_REVIEWS' } } as const;
const manage = {
  method: 'POST',
  output: success,
  access: { permission: 'MANAGE_REVIEWS' },
  keys: 'write',
  invalidates: ['Review'],
} as const;
const AFTER_REMOVALS = ['Review', 'Group', 'Account', 'Request'] as const;

export const reviewsMap = {
  listReviews: {
    ...read,
    summary: 'Access reviews, newest first. A group admin gets those of their groups',
    path: '/reviews',
    background: true,
    input: pageQuerySchema,
    output: pageSchema(reviewSchema),
  },
  countReviewItems: {
    ...read,
    summary:
      'How many items wait for the caller, counted up to 100, and whether they have any review to open',
    path: '/reviews/waiting',
    input: noInput,
    output: v.object({ waiting: v.number(), has_reviews: v.boolean() }),
  },
  startReview: {
    ...manage,
    summary: 'Starts an access review. Up to some thousands of items are there when it answers',
    path: '/reviews',
    freshProof: ({ on_silence }: NewReview) => on_silence === 'remove',
    input: newReviewSchema,
    output: v.object({ ...success.entries, id: v.number() }),
  },
  getReview: {
    ...read,
    summary: 'One access review',
    path: '/reviews/:id',
    background: true,
    input: one,
    output: reviewSchema,
  },
  listReviewItems: {
    ...read,
    summary: "A review's items, by group. A group admin gets those of their groups",
    path: '/reviews/:id/items',
    input: v.object({
      ...one.entries,
      show: v.optional(v.picklist(ITEM_VIEWS), 'all'),
      outcome: v.optional(v.picklist(OUTCOMES)),
      ...pageQuerySchema.entries,
    }),
    output: pageSchema(itemSchema),
  },
  decideReviewItems: {
    ...manage,
    summary: 'Keeps or removes access, each item on its own. A removal is made at once',
    path: '/reviews/:id/decisions',
    access: 'signed-in',
    freshProof: ({ items }: v.InferOutput<typeof decisionsSchema>) =>
      items.some(({ decision }) => decision === 'remove'),
    input: v.object({ ...one.entries, ...decisionsSchema.entries }),
    output: v.object({ ...success.entries, results: v.array(decisionResultSchema) }),
    invalidates: AFTER_REMOVALS,
  },
  closeReview: {
    ...manage,
    summary: 'Closes a review before its due date. With `skip_silence`, what is undecided stays as it is',
    path: '/reviews/:id/close',
    freshProof: true,
    input: v.object({ ...one.entries, skip_silence: v.optional(v.boolean(), false) }),
    invalidates: AFTER_REMOVALS,
  },
  verifyReview: {
    ...oversee,
    summary: 'Compares a closed review with the audit record that sealed it',
    path: '/reviews/:id/verification',
    input: one,
    output: verificationSchema,
  },
  exportReview: {
    method: 'POST',
    access: oversee.access,
    keys: 'read',
    summary: "One part of a closed review's CSV. Pass `next` as `after` until it is null",
    path: '/reviews/:id/csv',
    input: v.object({ ...one.entries, after: v.optional(rowIdField) }),
    output: v.object({ csv: v.string(), next: v.nullable(v.number()) }),
  },
  listReviewSchedules: {
    ...oversee,
    summary: 'The reviews that repeat',
    path: '/review-schedules',
    input: noInput,
    output: v.object({ rows: v.array(scheduleSchema) }),
  },
  stopReviewSchedule: {
    ...manage,
    summary: 'Stops a review from repeating. One that has started goes on',
    method: 'DELETE',
    path: '/review-schedules/:id',
    input: one,
  },
} as const satisfies Area;
