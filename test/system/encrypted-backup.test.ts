import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RELEASES } from '#test/release/releases.ts';
import { outputOf } from '#test/support/programs/programs.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { SITE_SECRET, temporaryFolder } from '#test/support/site.ts';
import { CREATE_ADA } from '#test/support/system.ts';

const refusal = (text: string) => ({ status: 1, stderr: expect.stringContaining(text) });

/** A key that age's own program made. */
function ageKey(folder: string, name: string) {
  const file = join(folder, name);
  outputOf('age-keygen', ['-o', file]);
  return { file, recipient: outputOf('age-keygen', ['-y', file]) };
}

test("an encrypted backup opens with any one of its keys, in Gatehouse and in age's own program", async () => {
  const [folder, elsewhere] = [temporaryFolder(), temporaryFolder()];
  const run = (...commandLine: string[]) => runGatehouse(commandLine, { folder });
  // Many of age's chunks.
  const logo = randomBytes(1_000_000);
  mkdirSync(join(folder, 'data/assets'), { recursive: true });
  writeFileSync(join(folder, 'data/assets/logo.png'), logo);
  await run(...CREATE_ADA);

  const [own, theirs, file] = [
    join(folder, 'own.key'),
    ageKey(folder, 'theirs.key'),
    join(folder, 'site.age'),
  ];
  const { stdout: recipient } = await run('backup-key', own);
  expect(statSync(own).mode & 0o777).toBe(0o600);
  expect(await run('backup-key', own)).toMatchObject(refusal('exists already'));
  const written = await run('backup', file, '--recipient', recipient, '--recipient', theirs.recipient);
  expect(written).toMatchObject({ status: 0, stdout: expect.stringContaining('encrypted'), stderr: '' });

  outputOf('age', ['--decrypt', '--identity', own, '--output', join(folder, 'plain'), file]);
  expect(await runGatehouse(['restore', join(folder, 'plain')])).toMatchObject({ status: 0 });

  // As Windows PowerShell saves it.
  const saved = `\uFEFF${readFileSync(theirs.file, 'utf8').replaceAll('\n', '\r\n')}`;
  writeFileSync(theirs.file, saved, 'utf16le');
  const restored = await runGatehouse(['restore', file, '--identity', theirs.file], { folder: elsewhere });
  expect(restored).toMatchObject({ status: 0, stderr: '' });
  expect(readdirSync(join(elsewhere, 'data'))).toEqual(['assets', 'gatehouse.sqlite', 'secret']);
  expect(readFileSync(join(elsewhere, 'data/assets/logo.png')).equals(logo)).toBe(true);
  expect((await runGatehouse(['audit', 'verify'], { folder: elsewhere })).stdout).toContain('is intact');

  const privateKey = readFileSync(own, 'utf8').trim().split('\n')[1];
  for (const wrong of [privateKey, theirs.recipient.slice(0, -1)]) {
    expect(await run('backup', 'never.age', '--recipient', wrong)).toEqual({
      status: 1,
      stdout: '',
      stderr: '--recipient: must be a whole age public key, which starts with age1\n',
    });
  }
  expect(readdirSync(folder).filter((name) => name.startsWith('never'))).toEqual([]);
});

test('a restore names what is wrong with the key or the file, shows no key, and leaves nothing behind', async () => {
  const folder = temporaryFolder();
  const [key, other, file] = [ageKey(folder, 'key'), ageKey(folder, 'other'), join(folder, 'site.age')];
  outputOf('age', ['--recipient', key.recipient, '--output', file, RELEASES[0].path('backup')]);
  const privateKey = outputOf('age-keygen', []).split('\n').at(-1);
  writeFileSync(join(folder, 'cut.age'), readFileSync(file).subarray(0, -1));
  writeFileSync(join(folder, 'cut.key'), privateKey.slice(0, -1));
  writeFileSync(join(folder, 'public.key'), key.recipient);
  const restore = (commandLine: string[]) => runGatehouse(['restore', ...commandLine], { folder });

  for (const [commandLine, cause] of [
    [[file], 'is encrypted. Name the file of its private key with --identity.'],
    [[file, '--identity', other.file], 'was not encrypted to a key in'],
    [[file, '--identity', 'public.key'], 'has no line that starts with AGE-SECRET-KEY-'],
    [[file, '--identity', 'cut.key'], 'a key in cut.key is damaged'],
    [[file, '--identity', privateKey], 'must name a file'],
    [['cut.age', '--identity', key.file], 'cut.age is damaged or cut short.'],
  ]) {
    const result = await restore(commandLine as string[]);
    expect(result).toMatchObject(refusal(cause));
    expect(result.stderr).not.toContain('AGE-SECRET-KEY-1');
    expect(readdirSync(join(folder, 'data'))).toEqual([]);
  }

  expect(await restore([file, '--identity', key.file])).toMatchObject({ status: 0 });
  expect(readFileSync(join(folder, 'data/secret'), 'utf8').trim()).toBe(SITE_SECRET);
});
