import { runChange } from '#server/core/change.ts';
import { advanceWithinCall } from '#server/reviews/advance.ts';
import { beginClosing } from '#server/reviews/close.ts';
import { addSchedule } from '#server/reviews/schedules.ts';
import { startReview } from '#server/reviews/start.ts';
import { findGroup } from '#server/store/groups/groups.ts';
import { itemsAfter } from '#server/store/reviews/items.ts';
import { allSchedules } from '#server/store/reviews/reviews.ts';
import { addAccount } from '#test/support/personas.ts';
import { addGroup, addMember } from '#test/support/scenes/groups.ts';
import { reviewPlan } from '#test/support/scenes/reviews.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

const BY_TEST = { actor: null, source: 'test' };

/** Of the group admin's own group where there is one, unless it is to be of another's. */
async function aPlan({ site, username }: Scene, isOwn = true) {
  await addAccount(site, { username });
  const group = isOwn && (await findGroup(site.db, 'their_own')) ? 'their_own' : `of_${username}`;
  await (group === 'their_own' ? addMember(site, group, username, 'user') : addGroup(site, group, username));
  return reviewPlan(site, { scope: 'groups', groups: [group] });
}

async function anOpenReview(scene: Scene, isOwn = true) {
  const { core, db } = scene.site;
  const plan = await aPlan(scene, isOwn);
  const id = await runChange(core, BY_TEST, (change) => startReview(change, plan, null));
  await advanceWithinCall(core, id);
  const item = (await itemsAfter(db, id, 0, 100)).at(-1);
  return { input: { id, items: [{ id: item?.id, decision: 'keep' }] } };
}

async function aClosedReview(scene: Scene) {
  const { core } = scene.site;
  const { id } = (await anOpenReview(scene)).input;
  await runChange(core, BY_TEST, (change) => beginClosing(change, { id, name: 'Spring' }));
  await advanceWithinCall(core, id);
  return { input: { id } };
}

async function aSchedule(scene: Scene) {
  const plan = await aPlan(scene);
  await runChange(scene.site.core, BY_TEST, (change) => addSchedule(change, plan, 3));
  return { input: { id: (await allSchedules(scene.site.db))[0].id } };
}

const readers = { anonymous: 401, auditor: 200, siteAdmin: 200, others: 404 };
const deciders = { ...readers, auditor: 403 };

export const reviewRows: AccessRow[] = [
  { entry: 'listReviews', arrange: anOpenReview, expected: anyoneSignedIn },
  { entry: 'countReviewItems', arrange: anOpenReview, expected: anyoneSignedIn },
  {
    entry: 'startReview',
    arrange: async (scene) => ({ input: await aPlan(scene) }),
    expected: only('siteAdmin'),
  },
  ...(
    [
      ['getReview', readers],
      ['listReviewItems', readers],
      ['decideReviewItems', deciders],
    ] as const
  ).flatMap(([entry, expected]): AccessRow[] => [
    { entry, when: 'of their own group', arrange: anOpenReview, expected: { ...expected, groupAdmin: 200 } },
    { entry, when: "of another's group", arrange: (scene) => anOpenReview(scene, false), expected },
  ]),
  { entry: 'closeReview', arrange: anOpenReview, expected: only('siteAdmin') },
  { entry: 'verifyReview', arrange: aClosedReview, expected: only('auditor', 'siteAdmin') },
  { entry: 'exportReview', arrange: aClosedReview, expected: only('auditor', 'siteAdmin') },
  { entry: 'listReviewSchedules', arrange: aSchedule, expected: only('auditor', 'siteAdmin') },
  { entry: 'stopReviewSchedule', arrange: aSchedule, expected: only('siteAdmin') },
];
