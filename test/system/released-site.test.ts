import { describe, expect, onTestFinished, test } from 'vitest';
import { builtCommands, commandBreaks } from '#test/release/commands.ts';
import { openReleasedSite, releasedDatabase, releasedSettings } from '#test/release/released-site.ts';
import { type Release, RELEASES } from '#test/release/releases.ts';
import { runGatehouse, type RunOptions } from '#test/support/programs/server-process.ts';
import { startSlapd } from '#test/support/programs/slapd.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { postgresForTest } from '#test/support/system.ts';

/** These commands run no scheduled rule, so the real date does not matter to them. */
async function expectCommandsToOpen(release: Release, options: RunOptions) {
  const { sequence, hash } = release.jsonLines('audit').at(-1);
  const verified = await runGatehouse(['audit', 'verify', '--head', `${sequence}:${hash}`], options);
  expect(verified).toMatchObject({ status: 0, stdout: expect.stringContaining('The audit log is intact') });
  expect((await runGatehouse(['export', 'accounts'], options)).stdout).toContain('Tomás,Varga');
}

test('no released command or flag is gone, and none needs more than it did', async () => {
  const today = await builtCommands();
  expect(RELEASES.flatMap((release) => commandBreaks(release.json('commands'), today))).toEqual([]);
});

describe.for(RELEASES)('a site that release $name made', (release) => {
  test('is restored from its backup, secret included, with its audit chain intact', async () => {
    const { SECRET: _inTheBackup, ...settings } = releasedSettings(release);
    const options = { folder: temporaryFolder(), settings };
    expect(await runGatehouse(['restore', release.path('backup')], options)).toMatchObject({ status: 0 });
    await expectCommandsToOpen(release, options);
  });

  test('is restored from its PostgreSQL dump, with its audit chain intact', async () => {
    const DATABASE_URL = await releasedDatabase(release, (await postgresForTest()).url);
    await expectCommandsToOpen(release, { settings: { ...releasedSettings(release), DATABASE_URL } });
  });

  test('fills the directory from its waiting jobs, where an old token is still the password', async () => {
    const slapd = await startSlapd();
    onTestFinished(slapd.remove);
    const { site, keyring, browserOf } = await openReleasedSite(release, slapd.settings);
    const directoryJobs = async () =>
      (await browserOf('aokafor').get('/sync/jobs?max_results=100')).body.rows.filter(({ type }) =>
        type.startsWith('ldap'),
      );
    expect(await directoryJobs()).not.toEqual([]);
    site.clock.advance({ minutes: 2 });
    await site.worker.catchUp();

    expect(await directoryJobs()).toEqual([]);
    expect(slapd.membersOf('radar-team')).toEqual(['abaptiste', 'gmoreau', 'mreyes', 'stanaka', 'tvarga']);
    expect(slapd.binds('mreyes', keyring.signInTokens.mreyes)).toBe(true);
    expect(slapd.binds('bbuilder', keyring.signInTokens.bbuilder), 'He is locked').toBe(false);
  });
});
