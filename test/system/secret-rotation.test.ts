import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkChain } from '#server/store/audit/audit-chain.ts';
import { openReleasedSite, releasedDatabase } from '#test/release/released-site.ts';
import { RELEASES } from '#test/release/releases.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { runGatehouse, type RunOptions } from '#test/support/programs/server-process.ts';
import { codeAt, signInWithPasscode } from '#test/support/scenes/securid.ts';
import { SITE_SECRET, temporaryFolder } from '#test/support/site.ts';
import { adminOf, postgresForTest, serverForTest } from '#test/support/system.ts';

const ROTATE = ['secret', 'rotate'];
const NEXT_SECRET = 'the next secret that this site will have';
const [release] = RELEASES;

const refusal = (text: string) => ({ status: 1, stderr: expect.stringContaining(text) });
const success = (text: string) => ({ status: 0, stdout: expect.stringContaining(text) });
const secretIn = (folder: string) => readFileSync(join(folder, 'data/secret'), 'utf8').trim();

interface Step {
  module: string;
  call: string;
  nth: number;
}

const WHILE_SEALING = { module: 'node:crypto', call: 'createCipheriv', nth: 3 };

/** The command sends itself SIGKILL as it is about to make that call. */
async function rotateUntil({ module, call, nth }: Step, options: RunOptions) {
  const preload = `
    import { syncBuiltinESMExports } from 'node:module';
    import library from '${module}';
    const real = library.${call};
    let calls = 0;
    library.${call} = (...given) => (++calls === ${nth} ? process.kill(process.pid, 'SIGKILL') : real(...given));
    syncBuiltinESMExports();`;
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('NODE_OPTIONS', `--import data:text/javascript,${encodeURIComponent(preload)}`);
  const result = await runGatehouse(ROTATE, options).finally(() => vi.unstubAllEnvs());
  expect(result).toEqual({ status: null, stdout: '', stderr: '' });
}

/** Opens the released site with these settings, checks its PIN, seed and chain, and counts its rotations. */
async function rotationsOfWorkingSite(settings: Record<string, string>, step: number) {
  const { site, keyring } = await openReleasedSite(release, settings);
  const { pin, seed } = keyring.securId;
  expect((await signInWithPasscode(site, 'stanaka', pin + codeAt(site, seed, step))).status).toBe(200);
  expect((await checkChain(site.db, site.core.keys)).fault).toBeUndefined();
  const { audit_log } = await everyRow(site.db);
  await site.close();
  return audit_log.filter(({ action }) => action === 'secret.rotated').length;
}

test('a site with its secret in the data folder rotates once stopped, and backups from before and after restore', async () => {
  const folder = temporaryFolder();
  const server = await serverForTest({ folder });
  const { token } = await adminOf(server);
  const [old, before, after] = [secretIn(folder), join(folder, 'before'), join(folder, 'after')];
  await server.run(['backup', before]);
  expect(await server.run(ROTATE)).toMatchObject(refusal('The site is running. Stop it first'));
  await server.stop();
  expect(secretIn(folder)).toBe(old);

  const rotated = await server.run(ROTATE);
  expect(rotated).toMatchObject(success('Rotated the secret'));
  const secret = secretIn(folder);
  expect(secret).toMatch(/^[\da-f]{64}$/);
  expect([secret === old, (rotated.stdout + rotated.stderr).includes(secret)]).toEqual([false, false]);
  expect(statSync(join(folder, 'data/secret')).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(folder, 'data')).filter((name) => name.startsWith('secret'))).toEqual(['secret']);
  await server.run(['backup', after]);

  const withNewSecret = { folder: temporaryFolder(), settings: { SECRET: secret } };
  expect(await runGatehouse(['restore', before], withNewSecret)).toMatchObject(
    refusal('Unset it to restore'),
  );
  for (const [file, itsSecret] of [
    [before, old],
    [after, secret],
  ]) {
    const options = { folder: temporaryFolder() };
    await runGatehouse(['restore', file], options);
    expect(secretIn(options.folder)).toBe(itsSecret);
    const restored = await serverForTest(options);
    expect((await restored.visitor().signIn('ada', token)).status).toBe(200);
    expect(await restored.run(['audit', 'verify'])).toMatchObject(success('The audit log is intact'));
  }
});

test.for([
  { when: 'as it stores the next secret', module: 'node:fs/promises', call: 'link', nth: 1, rotations: 0 },
  { when: 'in its transaction', ...WHILE_SEALING, rotations: 0 },
  { when: 'after its commit', module: 'node:fs/promises', call: 'rename', nth: 1, rotations: 1 },
  { when: 'once the secret is in place', module: 'node:fs/promises', call: 'open', nth: 2, rotations: 1 },
])('a rotation that is killed $when leaves a whole site, which rotates again', async (step) => {
  const folder = temporaryFolder();
  await runGatehouse(['restore', release.path('backup')], { folder });
  const DATA_DIR = join(folder, 'data');
  const settings = { DATA_DIR, DATABASE_URL: `sqlite:${DATA_DIR}/gatehouse.sqlite`, SECRET: '' };

  await rotateUntil(step, { folder });
  expect(await rotationsOfWorkingSite(settings, 0)).toBe(step.rotations);
  expect(secretIn(folder) === SITE_SECRET).toBe(step.rotations === 0);
  expect(await runGatehouse(ROTATE, { folder })).toMatchObject(success('Rotated the secret'));
  expect(await rotationsOfWorkingSite(settings, 1)).toBe(step.rotations + 1);
});

test('on PostgreSQL a killed rotation changes nothing, and a whole one stops the nodes, which start with the next secret', async () => {
  const DATABASE_URL = await releasedDatabase(release, (await postgresForTest()).url);
  const present = { DATABASE_URL, SECRET: SITE_SECRET };
  const settings = { ...present, NEXT_SECRET };
  expect(await runGatehouse(ROTATE, { settings: present })).toMatchObject(refusal('GATEHOUSE_NEXT_SECRET'));
  await rotateUntil(WHILE_SEALING, { settings });
  expect(await rotationsOfWorkingSite(settings, 0)).toBe(0);

  const nodes = await Promise.all([serverForTest({ settings }), serverForTest({ settings: present })]);
  const { cookie } = await adminOf(nodes[0]);
  expect(await runGatehouse(ROTATE, { settings })).toMatchObject(success('remove GATEHOUSE_NEXT_SECRET'));
  for (const node of nodes) expect(await node.ended).toMatchObject(refusal("the site's secret was rotated"));
  await expect(serverForTest({ settings: present })).rejects.toThrow('since its rotation');
  expect(await runGatehouse(ROTATE, { settings })).toMatchObject(success('rotated already'));

  const restarted = await serverForTest({ settings });
  const ada = Object.assign(restarted.visitor(), { cookie });
  expect((await ada.get('/sessions/current')).body.username).toBe('ada');
  await restarted.stop();
  expect(await rotationsOfWorkingSite({ DATABASE_URL, SECRET: NEXT_SECRET }, 1)).toBe(1);
});

test('a rotation in a folder with no site fails, and does not make one', async () => {
  const folder = temporaryFolder();
  expect(await runGatehouse(ROTATE, { folder })).toMatchObject(refusal('There is no site here'));
  expect(readdirSync(folder)).toEqual([]);
});
