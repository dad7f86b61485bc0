import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { renameDurably, writeFileDurably } from '#server/base/durable-file.ts';
import { deriveKeys, type Keys, randomSecret } from '#server/base/secrets.ts';
import type { Settings } from '#server/base/settings.ts';
import { SHORTEST_SITE_SECRET } from '#server/base/settings/data.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { startWithReminders } from '#server/store/site/default-reminders.ts';
import { findFingerprint, findLastRotation, saveFingerprint } from '#server/store/site/secret-facts.ts';
import type { Db } from '#server/store/tables.ts';
import { failedTo } from './failures.ts';

// A rotation stores the next secret beside the present one before it changes the database, and the database says
// which of the two is in force. So the site opens wherever a rotation was cut short.

export async function readSecret(file: string): Promise<string> {
  const secret = (await readFile(file, 'utf8')).trim();
  if (secret.length < SHORTEST_SITE_SECRET) {
    throw new StartupError(`${file} must have at least ${SHORTEST_SITE_SECRET} characters.`);
  }
  return secret;
}

export function secretFile(settings: Settings): string {
  return join(settings.DATA_DIR, 'secret');
}

function nextSecretFile(settings: Settings): string {
  return `${secretFile(settings)}.next`;
}

/** Needs sole use of the database. Then one that is there already never came into force. */
export async function makeNextSecret(settings: Settings): Promise<string> {
  const secret = randomSecret();
  await rm(nextSecretFile(settings), { force: true });
  await writeFileDurably(nextSecretFile(settings), `${secret}\n`);
  return secret;
}

async function adoptFirstSecret(tx: Db, settings: Settings): Promise<string> {
  const file = secretFile(settings);
  if (!settings.SECRET && !existsSync(file)) await writeFileDurably(file, `${randomSecret()}\n`);
  const secret = settings.SECRET ?? (await readSecret(file));
  await saveFingerprint(tx, deriveKeys(secret));
  return secret;
}

async function secretInDataFolder(
  settings: Settings,
  isInForce: (secret: string) => boolean,
): Promise<string> {
  const [file, next] = [secretFile(settings), nextSecretFile(settings)];
  if (existsSync(next) && isInForce(await readSecret(next)))
    await renameDurably(next, file).catch(failedTo(`move the new secret from ${next} to ${file}`));
  if (!existsSync(file))
    throw new StartupError(`This database's secret is missing. Restore ${file} or set GATEHOUSE_SECRET.`);
  return readSecret(file);
}

async function wrongSecret(tx: Db, settings: Settings): Promise<StartupError> {
  const rotation = await findLastRotation(tx);
  const since = rotation ? `has had since its rotation at ${rotation.rotatedAt}` : 'began with';
  const holder = settings.SECRET ? 'GATEHOUSE_SECRET' : secretFile(settings);
  return new StartupError(`${holder} is not the secret that this database ${since}.`);
}

/** With another secret than the database's, a node would break the audit chain. So it does not start. */
export function secretInForce(db: Db, settings: Settings): Promise<string> {
  return exclusively(db, async (tx) => {
    const known = await findFingerprint(tx);
    if (!known) {
      await startWithReminders(tx);
      return adoptFirstSecret(tx, settings);
    }
    const isInForce = (secret?: string): boolean => !!secret && deriveKeys(secret).fingerprint === known;
    const present = settings.SECRET ?? (await secretInDataFolder(settings, isInForce));
    const secret = [present, settings.NEXT_SECRET].find(isInForce);
    if (!secret) throw await wrongSecret(tx, settings);
    return secret;
  });
}

export async function loadKeys(db: Db, settings: Settings): Promise<Keys> {
  const secret = await secretInForce(db, settings);
  return deriveKeys(secret, (await findLastRotation(db))?.firstFingerprint);
}

/** True from a rotation until the operator has moved the new secret to `GATEHOUSE_SECRET`. */
export function runsOnNextSecret({ SECRET }: Settings, keys: Keys): boolean {
  return SECRET !== undefined && deriveKeys(SECRET).fingerprint !== keys.fingerprint;
}

export const MOVE_NEXT_SECRET =
  'On every node, set GATEHOUSE_SECRET to the value of GATEHOUSE_NEXT_SECRET, and remove GATEHOUSE_NEXT_SECRET.';
