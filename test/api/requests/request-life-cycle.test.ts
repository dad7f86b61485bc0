import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mailedCode } from '#test/support/personas.ts';
import { applyAs, siteWithApplication } from '#test/support/scenes/arrange.ts';

/** From each status, where each allowed action leads. */
const NEXT: Record<string, Record<string, string>> = {
  pending: { approve: 'approved', deny: 'denied', ask: 'incomplete', comment: 'pending' },
  incomplete: {
    approve: 'approved',
    deny: 'denied',
    ask: 'incomplete',
    comment: 'incomplete',
    answer: 'pending',
  },
  denied: { approve: 'approved', ask: 'incomplete' },
  approved: {},
};
const PATHS = { approve: 'approved', deny: 'denied', ask: 'incomplete', comment: 'comment' };

test('under any run of actions, a request keeps to its life cycle and its history to what was done', async () => {
  const { site, desk } = await siteWithApplication({ settings: { BOT_CHALLENGE: 'off', RATE_LIMIT: 'off' } });
  // Approval ends a run's interest, so it is the rarest.
  const action = fc.constantFrom(
    ...(['ask', 'ask', 'answer', 'answer', 'deny', 'deny', 'comment', 'comment', 'approve'] as const),
  );
  const tried = new Set<string>();
  let run = 0;

  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 6, maxLength: 8 }), async (actions) => {
      const username = `user${(run += 1)}`;
      const path = `/requests/new/${await applyAs(site, username)}`;
      const done: string[] = [];
      let status = 'pending';
      for (const name of actions) {
        const sent = { comment: `I ${name}` };
        const answer = await (name === 'answer'
          ? site.visitor().post('/requests/new/pending', sent, {
              bearer: await mailedCode(site, `${username}@example.org`),
            })
          : desk.post(`${path}/${PATHS[name]}`, sent));
        const next = NEXT[status]?.[name];
        tried.add(`${name} when ${status}`);
        expect(answer.status, `${name} when ${status}`).toBe(next ? 200 : 409);
        if (next) done.push(sent.comment);
        status = next ?? status;
      }

      const { body } = await desk.get(path);
      const comments: string[] = body.updates.map(({ comment }: { comment: string }) => comment);
      expect(body.status).toBe(status);
      expect(body.actions).toEqual(Object.keys(NEXT[status] ?? {}).filter((name) => name !== 'answer'));
      expect(comments.filter((comment) => comment.startsWith('I '))).toEqual(done);
      expect((await desk.get(`/accounts/${username}`)).status).toBe(status === 'approved' ? 200 : 404);
    }),
    { seed: 11, numRuns: 25 },
  );
  expect(tried.size, 'every action was tried in every status').toBe(4 * 5);
});
