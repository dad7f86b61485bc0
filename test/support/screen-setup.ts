import '@testing-library/jest-dom/vitest';
import { cleanup, configure } from '@testing-library/react';
import * as React from 'react';
import { afterAll, afterEach, beforeAll, vi } from 'vitest';
import { network } from './screens/network.ts';

// A screen's chunk is compiled when it is first shown, which is slow on a busy machine.
configure({ asyncUtilTimeout: 20_000 });

// Chakra's styles are most of the time that a test takes, and only a real browser can judge them.
vi.mock('@emotion/cache', async (original) => {
  const { default: createCache } = await original<typeof import('@emotion/cache')>();
  return { default: (options: { key: string }) => ({ ...createCache(options), insert: () => undefined }) };
});
vi.mock('#app/theme/base-theme.ts', async (original) => {
  const theme = await original<typeof import('#app/theme/base-theme.ts')>();
  const { withoutStyles } = await import('./screens/without-styles.ts');
  return { ...theme, systemWith: withoutStyles(theme.systemWith) };
});

// React's development build takes a stack trace for each element, which is a fifth of a test's time, until this count
// is reached. Nothing but React's own warnings reads them.
const { __CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE: internals } = React;
Object.defineProperty(internals, 'recentlyCreatedOwnerStacks', { get: () => Infinity, set() {} });

beforeAll(() => network.listen({ onUnhandledRequest: 'error' }));
afterAll(() => network.close());
afterEach(() => {
  cleanup();
  network.resetHandlers();
  localStorage.clear();
  sessionStorage.clear();
  vi.restoreAllMocks();
});
