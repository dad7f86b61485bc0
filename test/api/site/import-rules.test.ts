import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '#test/support/site.ts';

const IMPORTS: [file: string, imported: string, isAllowed: boolean][] = [
  ['src/features/login/a.ts', '#shared/site/site.ts', true],
  ['src/features/login/b.ts', '#server/not-made-yet/keys.ts', false],
  ['src/features/login/c.ts', '#features/groups/groups-page.tsx', false],
  ['src/features/login/d.ts', '../groups/groups-page.tsx', false],
  ['api/server/store/groups/a.ts', '#server/store/tables.ts', true],
  ['api/server/store/groups/b.ts', '#server/core/change.ts', false],
  ['api/server/not-made-yet/a.ts', './b.ts', true],
  ['api/server/not-made-yet/b.ts', '#server/store/tables.ts', false],
  ['machines/a.ts', 'react', false],
];

test('the linter refuses every import that a layer has not been allowed', () => {
  const cwd = temporaryFolder();
  copyFileSync('.oxlintrc.json', join(cwd, '.oxlintrc.json'));
  for (const [file, imported] of IMPORTS) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), `export { something } from '${imported}';\n`);
  }
  const { stdout } = spawnSync(
    process.execPath,
    [resolve('node_modules/oxlint/bin/oxlint'), '--format=json'],
    { cwd, encoding: 'utf8' },
  );
  const refused = JSON.parse(stdout)
    .diagnostics.filter(({ code }) => code.includes('no-restricted-imports'))
    .map(({ filename }) => filename);
  expect(refused.toSorted()).toEqual(
    IMPORTS.flatMap(([file, , isAllowed]) => (isAllowed ? [] : file)).toSorted(),
  );
});
