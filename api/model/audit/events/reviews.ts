import * as v from 'valibot';
import { event, names } from './event.ts';

const review = { review: v.number(), name: v.string() };
const plan = { scope: v.string(), groups: names, on_silence: v.string() };
const schedule = { schedule: v.number(), name: v.string() };
const exported = v.object({ review: v.number(), rows: v.number() });

export const REVIEW_EVENTS = {
  'review.started': event({
    details: v.object({ ...review, ...plan, due_on: v.string() }),
    touches: 'nothing',
    sentence: (w) =>
      `${w.who} started access review ${w.detail('review')} (${w.detail('name')}), due on ${w.detail('due_on')}`,
    webhook: {
      name: 'review.started',
      summary: 'An access review was started',
      details: ['review', 'name', 'due_on'],
    },
  }),
  'review.decided': event({
    details: v.object({ review: v.number(), item: v.number(), decision: v.string(), held: names }),
    touches: 'nothing',
    sentence: (w) =>
      `${w.who} decided to ${w.detail('decision')} the access of ${w.whom} (${w.detail('held')}) in access review ${w.detail('review')}`,
  }),
  'review.closing': event({
    details: v.object({ ...review, skips_silence: v.boolean() }),
    touches: 'nothing',
    sentence: (w) =>
      `${w.who} ended the decisions of access review ${w.detail('review')} (${w.detail('name')})`,
  }),
  'review.closed': event({
    details: v.object({ ...review, items: v.number(), digest: v.string() }),
    touches: 'nothing',
    sentence: (w) => `Access review ${w.detail('review')} (${w.detail('name')}) was closed and sealed`,
    webhook: {
      name: 'review.closed',
      summary: 'An access review was closed',
      details: ['review', 'name', 'items', 'digest'],
    },
  }),
  'review.exported': event({
    details: exported,
    touches: 'nothing',
    sentence: (w) => `${w.who} exported the items of access review ${w.detail('review')}`,
  }),
  'review.export-continued': event({
    details: exported,
    touches: 'nothing',
    sentence: (w) => `${w.who} exported further items of access review ${w.detail('review')}`,
  }),
  'review.comments-erased': event({
    details: v.object({ items: v.array(v.number()) }),
    touches: 'nothing',
    sentence: (w) => `An erasure took the comments on the review items ${w.detail('items')}`,
  }),
  'review-schedule.added': event({
    details: v.object({ ...schedule, ...plan, repeat_months: v.number() }),
    touches: 'nothing',
    sentence: (w) => `${w.who} put the access review ${w.detail('name')} on a schedule`,
  }),
  'review-schedule.stopped': event({
    details: v.object(schedule),
    touches: 'nothing',
    sentence: (w) => `${w.who} stopped the schedule of the access review ${w.detail('name')}`,
  }),
};
