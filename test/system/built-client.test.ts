import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serverForTest } from '#test/support/system.ts';

const STATIC = 'dist/client/static';
const files = () => readdirSync(STATIC).filter((name) => /\.(js|css)$/.test(name));

test('the screens of each area are a chunk of their own', () => {
  const screens = readdirSync('src/features', { recursive: true, encoding: 'utf8' })
    .flatMap((path) => /([\w-]+-page)\.tsx$/.exec(path)?.[1] ?? [])
    .filter((name) => name !== 'login-page');
  expect(screens.length).toBeGreaterThan(30);
  const chunks = files().map((name) => name.replace(/-[\w-]{8}\.js$/, ''));
  expect(screens.filter((name) => !chunks.includes(name))).toEqual([]);
});

test('the first script starts with the hint to compile it early, which counts nowhere else', () => {
  const name = /src="\/static\/([^"]+\.js)"/.exec(readFileSync('dist/client/index.html', 'utf8'))?.[1];
  expect(readFileSync(`${STATIC}/${name}`, 'utf8').split('\n')[0]).toBe('//# allFunctionsCalledOnLoad');
});

test('the sign-in page builds its theme from a small part of the client, without waiting for the rest', () => {
  const page = readFileSync('dist/client/sign-in.html', 'utf8');
  const [client, headStart] = page.matchAll(/<script type="module"( async)?[^>]* src="\/static\/([^"]+)"/g);
  const importsOf = (name: string) =>
    [...readFileSync(`${STATIC}/${name}`, 'utf8').matchAll(/from"\.\/([^"]+)"/g)].map(([, file]) => file);
  const sizeOf = (name: string) => readFileSync(`${STATIC}/${name}.br`).length;
  expect(headStart[1]).toBe(' async');
  const [theme, ...others] = importsOf(headStart[2]);
  expect(others).toEqual([]);
  expect(importsOf(client[2])).toContain(theme);
  expect(importsOf(theme)).not.toContain(client[2]);
  expect(sizeOf(theme)).toBeLessThan(sizeOf(client[2]) / 4);
});

test.for(['br', 'gzip'])(
  'every script and stylesheet has a hash in its name, is cached for good and is sent as %s',
  async (encoding) => {
    const { url } = await serverForTest();
    for (const name of files()) {
      expect(name).toMatch(/-[\w-]{8}\.\w+$/);
      const response = await fetch(`${url}/static/${name}`, { headers: { 'accept-encoding': encoding } });
      expect(Object.fromEntries(response.headers), name).toMatchObject({
        'content-encoding': encoding,
        'cache-control': 'public, max-age=31536000, immutable',
      });
      expect(await response.text(), name).toBe(readFileSync(`${STATIC}/${name}`, 'utf8'));
    }
  },
);
