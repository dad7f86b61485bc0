import { messageOf } from '#server/adapters/advice.ts';
import { healthOf, INTEGRATIONS } from '#server/adapters/integrations.ts';
import type { Settings } from '#server/base/settings.ts';
import { storageFault } from '#server/base/storage-fault.ts';
import { cardSetUpGaps } from '#server/cli/card-settings.ts';
import { withCore } from '#server/cli/open-core.ts';
import { type Environment, parseSettings, unknownVariables } from '#server/cli/read-settings.ts';
import { serviceCautions } from '#server/cli/service-settings.ts';
import { missingSite } from '#server/cli/site-presence.ts';
import { wireAdapters } from '#server/cli/wire-adapters.ts';
import type { Core } from '#server/core/change.ts';
import { allIntegrations } from '#server/handlers/services/all-integrations.ts';
import { hasSearchIndex } from '#server/store/db/catalog.ts';
import { tryWrite } from '#server/store/db/exclusively.ts';
import { backlogs } from '#server/store/outbox/job-backlog.ts';
import type { Db } from '#server/store/tables.ts';
import { examineHardening } from './examine-hardening.ts';
import { examineSecret } from './examine-secret.ts';
import { examineSingleSignOn } from './examine-single-sign-on.ts';
import { examineWebhooks } from './examine-webhooks.ts';
import type { Finding } from './finding.ts';

const NO_SEARCH_INDEX =
  'Without pg_trgm, a search reads every account. docs/performance.md says how to add its index.';

function examineSettings(environment: Environment, settings: Settings): Finding[] {
  const unknown = unknownVariables(environment).map(
    (name) => `${name} is not a setting. Check its spelling.`,
  );
  return [
    ...[...unknown, ...cardSetUpGaps(settings)].map((text): Finding => ['FIX', 'Settings', text]),
    ...serviceCautions(settings).map((text): Finding => ['note', 'Settings', text]),
  ];
}

function examineWriting(db: Db): Promise<Finding> {
  return tryWrite(db).then(
    () => ['ok', 'Database', 'It answers, and the secret is the right one. It takes writes.'],
    (error: unknown) => [
      'FIX',
      'Database',
      `It can be read but not written: ${storageFault(error) ?? messageOf(error)}.`,
    ],
  );
}

async function examineDatabase(settings: Settings): Promise<Finding[]> {
  const missing = missingSite(settings);
  if (missing) return [['note', 'Database', `${missing} The first start makes one.`]];
  return withCore(settings, async (core) => [
    ...(await examineData(core)),
    ...(await examineSecret(core)),
    ...(await examineSingleSignOn(core)),
    ...(await examineWebhooks(core)),
  ]);
}

async function examineData(core: Core): Promise<Finding[]> {
  const { db } = core;
  const [held, isIndexed, writing] = [await backlogs(db), await hasSearchIndex(db), await examineWriting(db)];
  const cautions: Finding[] = isIndexed ? [] : [['note', 'Database', NO_SEARCH_INDEX]];
  const stuck = (await allIntegrations(core)).flatMap(({ name, label }): Finding[] => {
    const { waiting = 0, failed = 0, last_error } = held.get(name) ?? {};
    if (!last_error) return [];
    return [
      [
        failed > 0 ? 'FIX' : 'note',
        label,
        `Jobs: ${waiting} waiting, ${failed} failed. The last error: ${last_error}`,
      ],
    ];
  });
  return [writing, ...cautions, ...stuck];
}

async function examineServices(settings: Settings): Promise<Finding[]> {
  const adapters = await wireAdapters(settings);
  const trials = INTEGRATIONS.map(async ({ label, probe }): Promise<Finding[]> => {
    const check = probe(adapters, settings);
    if (!check) return [];
    const { healthy, detail } = await healthOf(() => check(true));
    return [[healthy ? 'ok' : 'FIX', label, detail]];
  });
  return (await Promise.all(trials)).flat();
}

export async function doctor(environment: Environment): Promise<void> {
  const settings = parseSettings(environment);
  const asFinding =
    (subject: string) =>
    (error: unknown): Finding[] => [['FIX', subject, messageOf(error)]];
  const findings = [
    ...examineSettings(environment, settings),
    ...(await examineDatabase(settings).catch(asFinding('Database'))),
    ...(await examineServices(settings).catch(asFinding('Settings'))),
    ...examineHardening(settings),
  ];
  for (const [verdict, subject, text] of findings) console.log(`${verdict.padEnd(4)}  ${subject}: ${text}`);
  if (findings.some(([verdict]) => verdict === 'FIX')) process.exitCode = 1;
}
