import { createSiteAdmin } from '#server/changes/accounts/create-account.ts';
import { generateAuthenticationToken } from '#server/changes/sign-in/enrolment.ts';
import { runChange } from '#server/core/change.ts';
import type { Caller } from '#test/support/caller.ts';
import type { Site } from '#test/support/site.ts';

/** Makes a site admin as the set-up link and `gatehouse admin create` do, and signs them in. */
export async function foundingAdmin(site: Site, username = 'ada') {
  const identity = { username, email: `${username}@example.org`, first_name: 'Ada', last_name: 'Admin' };
  const token = await runChange(site.core, { actor: null, source: 'test' }, async (change) =>
    generateAuthenticationToken(change, await createSiteAdmin(change, identity, 'Created.')),
  );
  const caller = site.visitor();
  await caller.signIn(username, token);
  return caller;
}

export async function stepsToDo(admin: Caller) {
  const { steps } = (await admin.get('/checklist')).body;
  return steps.filter(({ is_done }) => !is_done).map(({ step }) => step);
}
