import { test } from 'vitest';
import { REQUEST_KINDS } from '#model/requests/request-kinds.ts';
import { AUDITOR, HELP_DESK, MEMBER, signedIn } from '#test/support/personas.ts';
import { expectAddress, expectText, renderApp } from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

const { membership: _perGroup, ...siteQueues } = REQUEST_KINDS;

/** Each with the most entitled role that may not open it. */
const GUARDED = [
  ['/audit', HELP_DESK],
  ['/sync-status', HELP_DESK],
  ['/import-export', HELP_DESK],
  ['/import-export', AUDITOR],
  ['/change-email/mia', AUDITOR],
  ['/manage-accounts/hal/access', MEMBER],
  ['/manage-accounts/denied', MEMBER],
  ['/list-denied-account-requests', MEMBER],
  ...Object.values(siteQueues).flatMap(({ queuePath }) => [
    [queuePath, MEMBER],
    [`${queuePath}/1`, MEMBER],
  ]),
].map(([path, persona]) => ({ path, persona, role: persona.role ?? 'member' }));

test.for(GUARDED)('$path leads the role $role to their profile, and says why', async ({ path, persona }) => {
  await renderApp(await signedIn(await startSite(), persona), path);
  await expectAddress('/profile');
  await expectText('You do not have permission to open that page.');
});
