import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import type { Plugin, UserConfig } from 'vite';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** Writes `.gz` and `.br` beside each script and stylesheet, for the server to send as they are. */
function precompress(): Plugin {
  return {
    name: 'precompress',
    async writeBundle({ dir = '' }, bundle) {
      for (const file of Object.values(bundle)) {
        if (!/\.(js|css)$/.test(file.fileName)) continue;
        const content = file.type === 'chunk' ? file.code : file.source;
        const path = join(dir, file.fileName);
        await writeFile(`${path}.gz`, gzipSync(content, { level: 9 }));
        await writeFile(
          `${path}.br`,
          brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }),
        );
      }
    },
  };
}

const devServer = `http://127.0.0.1:${process.env.GATEHOUSE_PORT ?? 8080}`;

const client: UserConfig = {
  plugins: [react(), precompress()],
  publicDir: false,
  // The server puts a fresh nonce in its place for each response.
  html: { cspNonce: '__CSP_NONCE__' },
  build: {
    outDir: 'dist/client',
    assetsDir: 'static',
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
  },
  worker: { format: 'es' },
  server: { proxy: { '/accounts/rest': devServer, '/assets': devServer } },
};

const server: UserConfig = {
  publicDir: false,
  // These are hundreds of small modules. Bundled, they cost the start almost nothing.
  ssr: { noExternal: ['date-fns', 'kysely', 'valibot', 'xstate', 'altcha-lib', '@valibot/to-json-schema'] },
  build: {
    outDir: 'dist/server',
    target: 'node20',
    rolldownOptions: { input: 'api/server/cli/gatehouse.ts' },
  },
};

function project(name: string, test: TestProjectInlineConfiguration['test']): TestProjectInlineConfiguration {
  return { extends: true, test: { name, testTimeout: 30_000, hookTimeout: 60_000, ...test } };
}

export default defineConfig(({ isSsrBuild }) => ({
  ...(isSsrBuild ? server : client),
  test: {
    // Vitest would leave one core idle, which on a small machine is half of them.
    maxWorkers: '100%',
    projects: [
      project('machines', { include: ['test/machines/**/*.test.ts'], isolate: false }),
      project('api', { include: ['test/api/**/*.test.ts'], isolate: false }),
      project('screens', {
        include: ['test/screens/**/*.test.tsx'],
        environment: 'happy-dom',
        environmentOptions: {
          happyDOM: { url: 'http://portal.test', settings: { device: { prefersReducedMotion: 'reduce' } } },
        },
        setupFiles: ['test/support/screen-setup.ts'],
        isolate: false,
      }),
      project('postgres', {
        include: ['test/api/**/*.test.ts'],
        globalSetup: ['test/support/postgres-setup.ts'],
        isolate: false,
      }),
      project('system', { include: ['test/system/**/*.test.ts'], testTimeout: 90_000 }),
    ],
  },
}));
