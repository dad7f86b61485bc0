import { join } from 'node:path';
import { sql } from 'kysely';
import { extract } from 'tar';
import { inject } from 'vitest';
import type { Db } from '#server/store/tables.ts';
import { createDatabase } from '#test/support/databases/test-databases.ts';
import { listServerStandIn } from '#test/support/doubles/list-server-stand-in.ts';
import { loadPlainDump } from '#test/support/programs/postgres-cluster.ts';
import { fileWith } from '#test/support/scenes/cards.ts';
import { connectedTo } from '#test/support/scenes/lists.ts';
import { receiverForTest } from '#test/support/scenes/webhooks.ts';
import { startSite, temporaryFolder } from '#test/support/site.ts';
import type { Release } from './releases.ts';

/** The URL of a copy of the release's database: the backup's or, given a PostgreSQL cluster, the dump's. */
export async function releasedDatabase(release: Release, clusterUrl = inject('postgresUrl')) {
  if (!clusterUrl) {
    const cwd = temporaryFolder();
    await extract({ file: release.path('backup'), cwd });
    return `sqlite:${join(cwd, 'gatehouse.sqlite')}`;
  }
  const { href } = await createDatabase(clusterUrl);
  loadPlainDump(href, release.path('dump'));
  return href;
}

/** The settings under which the site was made, apart from its database and its outside services. */
export function releasedSettings(release: Release): Record<string, string> {
  const { settings, authorities } = release.json('keyring');
  return { ...settings, CERT_CA_FILE: fileWith(authorities) };
}

/** The port that took the service's logouts then may be anyone's now, so the calls go to a receiver of this test's. */
async function takeOverBackChannel(db: Db, address: string) {
  const { url } = await receiverForTest();
  await sql`update jobs set payload = replace(payload, ${address}, ${url})`.execute(db);
  await sql`update service_clients set settings = replace(settings, ${address}, ${url})`.execute(db);
}

/** The release's site on today's code. Its clock stands at the moment of the backup, so nothing in it ever expires. */
export async function openReleasedSite(release: Release, moreSettings: Record<string, string> = {}) {
  const keyring = release.json('keyring');
  const mailman = listServerStandIn();
  const settings = {
    ...releasedSettings(release),
    BOT_CHALLENGE: 'off',
    DATABASE_URL: moreSettings.DATABASE_URL ?? (await releasedDatabase(release)),
    ...moreSettings,
  };
  const site = await startSite({ ...connectedTo(mailman, settings), time: new Date(keyring.time) });
  if (keyring.singleSignOn) await takeOverBackChannel(site.db, keyring.singleSignOn.backChannel);
  return {
    site,
    keyring,
    mailman,
    /** The browser that this person left signed in. With no one named, a visitor's. */
    browserOf: (username?: string) =>
      Object.assign(site.visitor(), { cookie: username && keyring.cookies[username] }),
  };
}
