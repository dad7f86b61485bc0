import { identitySchema } from '#model/accounts/person-fields.ts';
import { ENROLMENT_HOURS } from '#model/sign-in/codes.ts';
import { adminLoginPath } from '#model/sign-in/redirect.ts';
import { recoverSiteAdmin } from '#server/approvals/accounts/recover-admin.ts';
import { createSiteAdmin } from '#server/changes/accounts/create-account.ts';
import { generateAuthenticationToken, mintEnrolmentLink } from '#server/changes/sign-in/enrolment.ts';
import { BY_COMMAND, withCore } from '#server/cli/open-core.ts';
import { type Environment, parseSettings } from '#server/cli/read-settings.ts';
import { refuseMissingSite } from '#server/cli/site-presence.ts';
import { type Change, runChange } from '#server/core/change.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { parseFlags } from './flags.ts';

export interface AdminOptions {
  username: string;
  email: string;
  firstName: string;
  lastName: string;
  printToken?: true;
}

export async function adminCreate(environment: Environment, options: AdminOptions): Promise<void> {
  const identity = parseFlags(identitySchema, {
    ...options,
    first_name: options.firstName,
    last_name: options.lastName,
  });
  await admit(environment, options, (change) =>
    createSiteAdmin(change, identity, 'Site admin created from the command line.'),
  );
}

export function adminRecover(
  environment: Environment,
  options: Pick<AdminOptions, 'username' | 'printToken'>,
): Promise<void> {
  refuseMissingSite(parseSettings(environment));
  return admit(environment, options, (change) => recoverSiteAdmin(change, options.username));
}

/** Prints the way in for the admin that `prepare` returns. */
async function admit(
  environment: Environment,
  options: Pick<AdminOptions, 'printToken'>,
  prepare: (change: Change) => Promise<AccountRow>,
): Promise<void> {
  const settings = parseSettings(environment);
  const output = await withCore(settings, (core) =>
    runChange(core, BY_COMMAND, async (change) => {
      const account = await prepare(change);
      if (options.printToken) return generateAuthenticationToken(change, account);
      const link = settings.PUBLIC_URL + (await mintEnrolmentLink(change.db, account, change.now));
      return `${account.username} is a site admin. They generate their token here (once, within ${ENROLMENT_HOURS} hours):\n${link}`;
    }),
  );
  console.log(output);
  if (!settings.AUTH_METHODS.includes('token')) {
    console.error(
      `This site offers no token sign-in to others. Sign in at ${settings.PUBLIC_URL}${adminLoginPath('/login')}`,
    );
  }
}
