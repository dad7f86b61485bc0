import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { join, resolve } from 'node:path';
import * as v from 'valibot';
import { type Settings, settingsSchema } from '#server/base/settings.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { isSqliteUrl } from '#server/store/db/database.ts';
import { defaultCertUrl } from './card-settings.ts';
import { missingCompanions } from './companion-settings.ts';
import { parseEnvFile } from './env-file.ts';
import { plainConnections } from './plain-connections.ts';
import { serviceContradictions } from './service-settings.ts';

const PREFIX = 'GATEHOUSE_';

export type Environment = Record<string, string | undefined>;

/** The process's variables, over those of `.env` in the working folder. */
export function readEnvironment(): Environment {
  if (!existsSync('.env')) return { ...process.env };
  const { variables, warnings } = parseEnvFile(readFileSync('.env'));
  for (const warning of warnings) console.error(warning);
  return { ...variables, ...process.env };
}

/** An empty variable counts as not set. */
function ownVariables(environment: Environment): Record<string, string> {
  return Object.fromEntries(
    Object.entries(environment).flatMap(([name, value]) =>
      name.startsWith(PREFIX) && value?.trim() ? [[name.slice(PREFIX.length), value.trim()]] : [],
    ),
  );
}

export function unknownVariables(environment: Environment): string[] {
  return Object.keys(ownVariables(environment))
    .filter((name) => !(name in settingsSchema.entries))
    .map((name) => PREFIX + name);
}

function defaultPublicUrl(host: string, port: number, scheme: 'http' | 'https'): string {
  const reachable = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  const url = `${scheme}://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
  if (!URL.canParse(url)) throw new StartupError(`${PREFIX}HOST must be a host name or an IP address`);
  return new URL(url).origin;
}

function problemsBetween(settings: Settings): string[] {
  const { CSS_THEME, LOGO_FILE, MAIL_LOGO_FILE, AGREEMENT_FILE } = settings;
  const assets = { LOGO_FILE, MAIL_LOGO_FILE, AGREEMENT_FILE, CSS_THEME: CSS_THEME && `${CSS_THEME}.css` };
  const problems = Object.entries(assets).flatMap(([name, file]) => {
    const path = file && join(settings.DATA_DIR, 'assets', file);
    return path && !existsSync(path) ? [`${PREFIX}${name} names ${path}, which does not exist`] : [];
  });
  if (settings.MAILMAN_URL && !settings.MAILMAN_PASSWORD)
    problems.push(`${PREFIX}MAILMAN_PASSWORD is required with ${PREFIX}MAILMAN_URL.`);
  if (!isSqliteUrl(settings.DATABASE_URL) && !settings.SECRET) {
    problems.push(`${PREFIX}SECRET is required on PostgreSQL. Make one with "openssl rand -hex 32".`);
  }
  if (settings.HARDENED)
    problems.push(...plainConnections(settings).map((text) => `${text} ${PREFIX}HARDENED needs it.`));
  return [...problems, ...missingCompanions(settings), ...serviceContradictions(settings)];
}

/** Throws with every bad setting named. */
export function parseSettings(environment: Environment): Settings {
  const result = v.safeParse(settingsSchema, ownVariables(environment), { abortPipeEarly: true });
  if (!result.success) {
    const lines = result.issues.map((issue) => `${PREFIX}${String(issue.path?.[0].key)} ${issue.message}`);
    throw new StartupError(lines.join('\n'));
  }
  const given = result.output;
  const DATA_DIR = resolve(given.DATA_DIR);
  const PUBLIC_URL =
    given.PUBLIC_URL ?? defaultPublicUrl(given.HOST, given.PORT, given.TLS_CERT_FILE ? 'https' : 'http');
  const settings = {
    ...given,
    DATA_DIR,
    PUBLIC_URL,
    CERT_URL: given.CERT_URL ?? defaultCertUrl(PUBLIC_URL, given.CERT_PORT),
    LDAP_TOKEN_AS_PASSWORD: given.LDAP_TOKEN_AS_PASSWORD && !given.HARDENED,
    DATABASE_URL: given.DATABASE_URL ?? `sqlite:${join(DATA_DIR, 'gatehouse.sqlite')}`,
  };
  const problems = problemsBetween(settings);
  if (problems.length > 0) throw new StartupError(problems.join('\n'));
  return settings;
}
