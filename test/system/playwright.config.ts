import { defineConfig } from '@playwright/test';
import { findLightestChromium } from '#test/support/programs/chromium.ts';

const LONG = ['every-route.spec.ts', 'mailing-lists.spec.ts', 'smart-cards.spec.ts'];

export default defineConfig({
  // The longest tests start first, so that no core is idle at the end.
  projects: [
    { name: 'long', testMatch: LONG },
    { name: 'journeys', testMatch: '*.spec.ts', testIgnore: LONG },
  ],
  outputDir: '../../test-results/browser',
  timeout: 300_000,
  expect: { timeout: 15_000 },
  // One more than two cores, as a journey often waits for mail or for a service.
  workers: 3,
  forbidOnly: true,
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    reducedMotion: 'reduce',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findLightestChromium(), args: ['--disable-gpu', '--disable-quic'] },
  },
});
