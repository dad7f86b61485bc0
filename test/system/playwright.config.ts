import { defineConfig } from '@playwright/test';
import { findChromium } from '#test/support/chromium.ts';

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../../test-results/browser',
  timeout: 300_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    reducedMotion: 'reduce',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] },
  },
});
