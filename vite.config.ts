import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import type { UserConfig } from 'vite';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { compileEarly } from './.scripts/compile-early.ts';
import { dropAnatomies } from './.scripts/drop-anatomies.ts';
import { dropSummaries } from './.scripts/drop-summaries.ts';
import { firstScreen } from './.scripts/first-screen.ts';
import { precompress } from './.scripts/precompress.ts';
import { recordRuns } from './.scripts/record-runs.ts';
import { SLOTS } from './api/model/first-screen.ts';
import { WORKBENCH_PAGES } from './src/workbench/pages.ts';

const devServer = `http://127.0.0.1:${process.env.GATEHOUSE_PORT ?? 8080}`;

/** Smaller twins of modules that the sign-in page loads. */
const LEANER = [
  // The package points every import at its development build.
  { find: /^react-router$/, replacement: resolve('node_modules/react-router/dist/production/index.mjs') },
  // The shim is for React 17.
  { find: /^use-sync-external-store\/shim$/, replacement: 'react' },
  {
    find: 'use-sync-external-store/shim/with-selector',
    replacement: 'use-sync-external-store/with-selector',
  },
];

/** The licences of the libraries that a build copies into itself. */
const NOTICES = { fileName: 'third-party-notices.md' };

const client: UserConfig = {
  plugins: [react(), dropAnatomies(), dropSummaries(), firstScreen(), compileEarly(), precompress()],
  publicDir: false,
  // The server puts a fresh nonce in its place for each response.
  html: { cspNonce: SLOTS.nonce },
  build: {
    outDir: 'dist/client',
    license: NOTICES,
    assetsDir: 'static',
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      treeshake: {
        // Unless these calls can be dropped, Chakra's default theme pulls every recipe into the sign-in page.
        manualPureFunctions: ['defineConfig', 'defineRecipe', 'defineSlotRecipe', 'createAnatomy'],
        // No library is imported for its effects alone, apart from stylesheets.
        moduleSideEffects: (id) => !id.includes('node_modules') || id.endsWith('.css'),
      },
    },
  },
  worker: { format: 'es' },
  server: {
    proxy: { '/accounts/rest': devServer, '/assets': devServer, '/oidc': devServer, '/scim': devServer },
  },
};

/** For development and the demo: the portal records its runs, and the workbench is beside it to open them. */
const clientWithWorkbench: UserConfig = {
  ...client,
  plugins: [react(), recordRuns()],
  build: {
    ...client.build,
    // The demo builds it at each start, and serves it only on loopback.
    minify: false,
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: {
      ...client.build?.rolldownOptions,
      input: ['/index.html', ...WORKBENCH_PAGES].map((page) => resolve(`.${page}`)),
    },
  },
};

const server: UserConfig = {
  publicDir: false,
  // These are hundreds of small modules. Bundled, they cost the start almost nothing.
  ssr: { noExternal: ['date-fns', 'kysely', 'valibot', 'xstate', 'altcha-lib', '@valibot/to-json-schema'] },
  build: {
    outDir: 'dist/server',
    license: NOTICES,
    target: 'node20',
    rolldownOptions: { input: 'api/server/cli/gatehouse.ts' },
  },
};

const SITE_SETUP = 'test/support/site-setup.ts';

/** These tests often wait for another program, so one more worker than there are cores keeps the cores busy. */
const MOSTLY_WAITING = {
  maxWorkers: availableParallelism() + 1,
  sequence: { groupOrder: 1 },
  testTimeout: 90_000,
};

/** What a test makes then dies young, where it is far cheaper to collect. */
const ROOMY_NURSERY = ['--min-semi-space-size=64', '--max-semi-space-size=64'];

function project(name: string, test: TestProjectInlineConfiguration['test']): TestProjectInlineConfiguration {
  // Most tests run much code a little, so inlining it costs more than it saves.
  const execArgv = [...ROOMY_NURSERY, '--no-turbo-inlining'];
  return {
    extends: true,
    test: { name, testTimeout: 30_000, hookTimeout: 60_000, isolate: false, execArgv, ...test },
  };
}

export default defineConfig(({ command, mode, isSsrBuild }) => ({
  ...(isSsrBuild ? server : command === 'serve' || mode === 'demo' ? clientWithWorkbench : client),
  resolve: { alias: command === 'build' && !isSsrBuild ? LEANER : [] },
  test: {
    // Vitest would leave one core idle, which on a small machine is half of them.
    maxWorkers: '100%',
    projects: [
      project('machines', { include: ['test/machines/**/*.test.ts'] }),
      project('api', { include: ['test/api/**/*.test.ts'], setupFiles: [SITE_SETUP] }),
      project('screens', {
        include: ['test/screens/**/*.test.tsx'],
        // React runs the same code often enough to gain from inlining.
        execArgv: ROOMY_NURSERY,
        environment: 'happy-dom',
        environmentOptions: {
          happyDOM: { url: 'http://portal.test', settings: { device: { prefersReducedMotion: 'reduce' } } },
        },
        setupFiles: [SITE_SETUP, 'test/support/screen-setup.ts'],
      }),
      project('postgres', {
        include: ['test/api/**/*.test.ts'],
        // No database has a part in what these test.
        exclude: [
          'test/api/*/{card-checks,client-files,csv-writer,env-file,hardened-connections}.test.ts',
          'test/api/*/{mailman-adapter,openapi,radius,released-interface,settings,smtp}.test.ts',
        ],
        globalSetup: ['test/support/postgres-setup.ts'],
        setupFiles: [SITE_SETUP],
        ...MOSTLY_WAITING,
      }),
      project('system', { include: ['test/system/**/*.test.ts'], ...MOSTLY_WAITING }),
    ],
  },
}));
