import { expect } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import type { Site, SiteOptions } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';
import { addMember, startWithGroup } from './groups.ts';

/** The group radar with its admin gus and the members mia and lee, and the site admin ada. */
export async function startWithMembers(options: SiteOptions = {}) {
  const { site, gus, mia } = await startWithGroup({}, options);
  const ada = await signedIn(site, SITE_ADMIN);
  await addAccount(site, { username: 'lee' });
  await addMember(site, 'radar', 'mia', 'team', 'artifactsWrite');
  await addMember(site, 'radar', 'lee', 'user');
  return { site, ada, gus, mia };
}

export function reviewPlan(site: Site, overrides: object = {}) {
  return { name: 'Spring', groups: ['radar'], due_on: inDays(site, 14), on_silence: 'keep', ...overrides };
}

/** Starts a review, of radar unless told otherwise. Its items are named by username, or as `username@group`. */
export async function startReview(site: Site, admin: Caller, overrides: object = {}) {
  const { status, text, body } = await admin.post('/reviews', reviewPlan(site, overrides));
  expect(status, text).toBe(200);
  const path = `/reviews/${body.id}`;
  const items = async (caller = admin, query = '') => (await caller.get(`${path}/items?${query}`)).body.rows;
  async function item(name: string) {
    const [username, group] = name.split('@');
    return (await items()).find(
      (row) => row.username === username && (!group || (row.user_group ?? 'site') === group),
    );
  }
  return {
    id: body.id,
    path,
    items,
    item,
    askedOf: async (caller: Caller) => (await items(caller, 'show=waiting')).map(({ username }) => username),
    /** Returns why it was refused, or null. */
    async decide(caller: Caller, name: string, decision: string, more: object = {}) {
      const answer = await caller.post(`${path}/decisions`, {
        items: [{ id: (await item(name)).id, decision, ...more }],
      });
      return answer.body.error ?? answer.body.results[0].error;
    },
    close: (options: object = {}) => admin.post(`${path}/close`, options),
    outcomes: async () =>
      Object.fromEntries((await items()).map(({ username, outcome }) => [username, outcome])),
    fault: async () => (await admin.get(`${path}/verification`)).body.fault,
  };
}
