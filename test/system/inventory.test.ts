import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { VERSION } from '#server/base/version.ts';
import { deadLinks } from '#test/support/manual.ts';

const run = (program: string, ...commandLine: string[]) =>
  execFileSync(program, commandLine).toString().trim();

let folder: string;
const inPackage = (...path: string[]) => join(folder, 'package', ...path);

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'gatehouse-package-'));
  run('node', '.scripts/pack-inventory.mjs');
  const file = run('npm', 'pack', '--ignore-scripts', '--silent', '--pack-destination', folder);
  run('tar', 'xzf', join(folder, file), '-C', folder);
  return () => rmSync(folder, { recursive: true });
});

test('the package carries the whole manual, and each of its links leads somewhere in the package', () => {
  expect(readdirSync(inPackage('docs'))).toEqual(readdirSync('docs'));
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const paths = [inPackage('README.md'), ...pages.map((page) => inPackage('docs', page))];
  expect(paths.flatMap(deadLinks)).toEqual([]);
  const readme = readFileSync(inPackage('README.md'), 'utf8');
  expect(pages.filter((page) => !readme.includes(`(docs/${page})`))).toEqual([]);
});

test('the lock file and the changelog have the version of the package', () => {
  expect(JSON.parse(readFileSync('package-lock.json', 'utf8')).version).toBe(VERSION);
  expect(/^## (.*)/m.exec(readFileSync(inPackage('docs/CHANGELOG.md'), 'utf8'))?.[1]).toBe(VERSION);
});

test.each([
  ['client', ['react', '@chakra-ui/react', 'altcha-lib', '@fontsource-variable/inter']],
  ['server', ['kysely', 'valibot']],
])("the package has the licences of what the %s's build copies", (build, libraries) => {
  const notices = readFileSync(inPackage('dist', build, 'third-party-notices.md'), 'utf8').split(/^## /m);
  for (const library of libraries)
    expect(notices.find((notice) => notice.startsWith(`${library} - `))).toMatch(/copyright/i);
});

test('the package carries its lock file, and a bill of materials that lists all that runs', () => {
  const packed = (name: string) => readFileSync(inPackage('dist/inventory', name), 'utf8');

  expect(packed('package-lock.json')).toBe(readFileSync('package-lock.json', 'utf8'));
  // An install from that lock file runs this script.
  expect(existsSync(inPackage('.scripts/prepare.mjs'))).toBe(true);

  // Neither says from which registry the packages came.
  expect(packed('package-lock.json') + packed('sbom.cdx.json')).not.toMatch(/"resolved"|\.tgz/);

  const { metadata, components } = JSON.parse(packed('sbom.cdx.json'));
  expect(metadata.component.name).toBe('gatehouse');
  const listed = components.map((each) => each['bom-ref']);
  const locked = Object.entries<{ name?: string; version: string; dev?: true }>(
    JSON.parse(packed('package-lock.json')).packages,
  )
    .filter(([path, { dev }]) => path !== '' && !dev)
    .map(([path, { name, version }]) => `${name ?? path.split('node_modules/').at(-1)}@${version}`);
  expect(locked.length).toBeGreaterThan(100);
  expect(locked.filter((each) => !listed.includes(each))).toEqual([]);
});
