import { ok } from '#test/demo/cast.ts';
import { ADMIN } from '#test/demo/people.ts';
import { startReview } from '#test/demo/reviews.ts';
import { press } from '#test/support/browser/browser.ts';
import type { Scene } from './scene.ts';
import { type Visit, withStates } from './visit.ts';

export async function reviewVisits({
  cast,
  wording: { text },
  lead,
  member,
  group,
  serviceAccount,
}: Scene): Promise<Visit[]> {
  const name = text('review', 'Orbit before launch', 100);
  const kept = { decision: 'keep', comment: text('review-comment', 'Maintains the propagator.', 500) };
  const closed = await startReview(cast, { name, groups: [group] });
  const open = await startReview(cast, { name, groups: [group], on_silence: 'remove' });
  for (const review of [closed, open]) await review.decide(lead.username, member.username, group, kept);
  await closed.close();
  const gain = { user_group: group, username: serviceAccount.username, join: [`${group}-bitbucketRead`] };
  await ok((await cast.as(lead.username)).post('/requests/membership/update', gain));

  return [
    { name: 'reviews', as: ADMIN, address: '/access-reviews', title: 'Access Reviews', shows: 'Next start' },
    {
      name: 'review-start',
      as: ADMIN,
      address: '/start-access-review',
      title: 'Start Access Review',
      act: (page) => page.getByText('Chosen groups').click(),
      shows: 'range_ops',
    },
    ...withStates(
      {
        name: 'review',
        as: lead.username,
        address: `/access-reviews/${open.id}`,
        title: name,
        shows: 'At the start',
      },
      {
        remove: {
          act: (page) => press(page, `Remove ${member.username} in ${group}`),
          dialog: 'ends at once',
        },
      },
    ),
    {
      name: 'review-report',
      as: ADMIN,
      address: `/access-reviews/${closed.id}/report`,
      title: `Report: ${name}`,
      shows: 'sealed it',
    },
  ];
}
