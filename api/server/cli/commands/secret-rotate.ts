import { StartupError } from '#server/base/startup-error.ts';
import { failedTo } from '#server/cli/failures.ts';
import { withCore } from '#server/cli/open-core.ts';
import { type Environment, parseSettings } from '#server/cli/read-settings.ts';
import { refuseMissingSite } from '#server/cli/site-presence.ts';
import {
  makeNextSecret,
  MOVE_NEXT_SECRET,
  runsOnNextSecret,
  secretFile,
  secretInForce,
} from '#server/cli/site-secret.ts';
import type { Core } from '#server/core/change.ts';
import { rotateSecret } from '#server/rotation/rotate-secret.ts';
import { isPostgres } from '#server/store/db/database.ts';
import { takeSoleUse } from '#server/store/db/sqlite-file.ts';

const NO_NEXT_SECRET =
  'This site takes its secret from GATEHOUSE_SECRET. Make a new one with "openssl rand -hex 32", ' +
  'give it to every node as GATEHOUSE_NEXT_SECRET, and run this again.';

const WHAT_REMAINS = [
  'Make a backup now: the earlier ones hold the old secret, and restore it.',
  'If the old secret has leaked, docs/secret.md lists what is still to be replaced.',
];

/** Returns what to tell the operator. */
async function rotate(core: Core): Promise<string[]> {
  const { db, settings, keys } = core;
  if (runsOnNextSecret(settings, keys)) return ['The secret has been rotated already.', MOVE_NEXT_SECRET];
  // Nodes on PostgreSQL cannot be seen from here. They write nothing more, and stop by themselves.
  if (!isPostgres(db) && !(await takeSoleUse(db)))
    throw new StartupError('The site is running. Stop it first, and start it again afterwards.');

  await rotateSecret(core, settings.NEXT_SECRET ?? (await makeNextSecret(settings)));
  if (settings.NEXT_SECRET) return ['Rotated the secret.', MOVE_NEXT_SECRET, ...WHAT_REMAINS];
  // Moves the new secret into place, as the next start would if this were cut short.
  await secretInForce(db, settings);
  return [`Rotated the secret. The new one is in ${secretFile(settings)}.`, ...WHAT_REMAINS];
}

export async function secretRotate(environment: Environment): Promise<void> {
  const settings = parseSettings(environment);
  refuseMissingSite(settings);
  if (settings.SECRET && !settings.NEXT_SECRET) throw new StartupError(NO_NEXT_SECRET);
  const lines = await withCore(settings, rotate).catch(failedTo('rotate the secret'));
  console.log(lines.join('\n'));
}
