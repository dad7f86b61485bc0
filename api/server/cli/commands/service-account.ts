import * as v from 'valibot';
import { siteServiceAccountSchema } from '#model/accounts/service-accounts.ts';
import { newApiKeySchema } from '#model/sign-in/api-keys.ts';
import { conflict } from '#server/base/refusal.ts';
import { createSiteServiceAccount } from '#server/changes/accounts/service-accounts.ts';
import { makeApiKey } from '#server/changes/sign-in/api-keys.ts';
import { BY_COMMAND, withCore } from '#server/cli/open-core.ts';
import { type Environment, parseSettings } from '#server/cli/read-settings.ts';
import { missingSite, refuseMissingSite } from '#server/cli/site-presence.ts';
import { type Change, runChange } from '#server/core/change.ts';
import { type AccountRow, findAccountByUsername } from '#server/store/accounts/accounts.ts';
import { parseFlags } from './flags.ts';

export interface KeyOptions {
  username: string;
  days: string;
  readOnly?: true;
  printKey?: true;
}

export type ServiceAccountOptions = KeyOptions & { name?: string; role?: string };

export function serviceAccountCreate(
  environment: Environment,
  options: ServiceAccountOptions,
): Promise<void> {
  // First, or a bad username would be reported as a bad name too.
  const { username } = parseFlags(v.pick(siteServiceAccountSchema, ['username']), options);
  const details = parseFlags(siteServiceAccountSchema, { name: username, ...options });
  // A script may set a site up before its first start, but the wrong folder looks just the same.
  const missing = missingSite(parseSettings(environment));
  if (missing) console.error(`${missing} A new one is made. If you meant another, check GATEHOUSE_DATA_DIR.`);
  return printNewKey(environment, options, (change) => createSiteServiceAccount(change, details));
}

export function serviceAccountKey(environment: Environment, options: KeyOptions): Promise<void> {
  refuseMissingSite(parseSettings(environment));
  return printNewKey(environment, options, async ({ db }) => {
    const account = await findAccountByUsername(db, options.username);
    if (account?.kind === 'service' && account.status === 'active') return account;
    throw conflict(`${options.username} is not an active service account.`);
  });
}

/** Prints a key for the account that `prepare` returns. */
async function printNewKey(
  environment: Environment,
  options: KeyOptions,
  prepare: (change: Change) => Promise<AccountRow>,
): Promise<void> {
  const { days } = parseFlags(v.object({ days: newApiKeySchema.entries.expiry }), options);
  const order = { name: 'From the command line', expiry: days, read_only: options.readOnly ?? false };
  const settings = parseSettings(environment);
  const output = await withCore(settings, (core) =>
    runChange(core, BY_COMMAND, async (change) => {
      const account = await prepare(change);
      const { key, expires } = await makeApiKey(change, account, order);
      if (options.printKey) return key;
      return `This API key of ${account.username} works until ${expires}, and is not shown again:\n${key}`;
    }),
  );
  console.log(output);
}
