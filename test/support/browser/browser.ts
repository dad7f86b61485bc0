import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, type BrowserContext, expect, type Page } from '@playwright/test';
import { type SmtpListener, startSmtpListener } from '#test/support/doubles/smtp-listener.ts';
import { type ServerProcess, startServer } from '#test/support/programs/server-process.ts';

interface Fixtures {
  smtp: SmtpListener;
  /** The built server, on an empty site that mails to `smtp`, with small challenges. A second start finds its data. */
  startPortal: (options?: {
    settings?: Record<string, string>;
    assets?: Record<string, string>;
    hoursAhead?: number;
  }) => Promise<ServerProcess>;
  /** A browser of their own for one person. Any script error or CSP violation in it fails the test. */
  newPerson: (portal: { url: string }) => Promise<Page>;
}

export function collectProblems(context: BrowserContext, problems: string[]) {
  context.on('weberror', (error) => problems.push(String(error.error())));
  context.on('console', (message) => {
    // Chromium logs each refused call, and tests cause those on purpose.
    const isRefusal = /status of 4\d\d/.test(message.text());
    // Playwright tries its own scripts in every frame, such as to take a screenshot.
    const isOwnScript = message.text().startsWith("Blocked script execution in 'about:srcdoc'");
    if (message.type() === 'error' && !isRefusal && !isOwnScript) problems.push(message.text());
  });
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async smtp({}, provide) {
    const smtp = await startSmtpListener();
    await provide(smtp);
    await smtp.stop();
  },

  async startPortal({ smtp }, provide) {
    const folder = mkdtempSync(join(tmpdir(), 'gatehouse-test-'));
    const servers: ServerProcess[] = [];
    await provide(async ({ settings, assets = {}, hoursAhead } = {}) => {
      mkdirSync(join(folder, 'data/assets'), { recursive: true });
      for (const [name, text] of Object.entries(assets))
        writeFileSync(join(folder, 'data/assets', name), text);
      const server = await startServer({
        folder,
        hoursAhead,
        settings: { SMTP_URL: smtp.url, BOT_CHALLENGE_WORK: '2', ...settings },
      });
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.kill()));
    rmSync(folder, { recursive: true, force: true });
  },

  async newPerson({ browser }, provide) {
    const contexts: BrowserContext[] = [];
    const problems: string[] = [];
    await provide(async (portal) => {
      const context = await browser.newContext({
        baseURL: portal.url,
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      contexts.push(context);
      collectProblems(context, problems);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(problems).toEqual([]);
  },
});

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
const LOOKS = [
  { name: 'narrow-dark', width: 320, dark: true },
  { name: 'wide-light', width: 1280, dark: false },
];

export async function setLook(page: Page, { width, dark }: { width: number; dark: boolean }) {
  await page.setViewportSize({ width, height: 800 });
  await page.evaluate((on) => {
    document.documentElement.classList.toggle('dark', on);
    window.scrollTo(0, 0);
    // A colour that is still on its way would be measured for contrast.
    for (const animation of document.getAnimations())
      if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  }, dark);
}

/** What axe finds at WCAG 2.2 AA. */
export async function accessibilityFaults(page: Page) {
  // The builder would send and compile the library twice for each run, which takes longer than the run itself.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await new AxeBuilder({ page, axeSource: page.frames().length === 1 ? ';' : AXE })
    .setLegacyMode()
    .options({ preload: false, runOnly: WCAG, resultTypes: ['violations'] })
    .analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}

/**
 * Checks accessibility and overflow, narrow and wide, in a state that the tour in test/tour does not reach.
 * With SCREENSHOTS set, it leaves pictures in test-results/screens.
 */
export async function expectPresentable(page: Page, screen: string) {
  await expect(page.getByText('Loading…')).toHaveCount(0);
  for (const { name, width, dark } of LOOKS) {
    await setLook(page, { width, dark });
    const path = `test-results/screens/${screen}.${name}.png`;
    if (process.env.SCREENSHOTS) await page.screenshot({ path, fullPage: true, animations: 'disabled' });
    expect.soft(await accessibilityFaults(page), `${screen}, ${name}`).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${screen} overflows`)
      .toBeLessThanOrEqual(width);
  }
}

export async function fillIn(page: Page, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
}

export function press(page: Page, name: string) {
  return page.getByRole('button', { name, exact: true }).click();
}

export function confirm(page: Page, name: string) {
  return page.getByRole('alertdialog').getByRole('button', { name }).click();
}

export function follow(page: Page, name: string | RegExp) {
  return page.getByRole('link', { name }).click();
}

export async function signIn(page: Page, id: string, token: string) {
  await page.getByRole('tab', { name: 'Returning Users' }).click();
  await fillIn(page, { 'Username or Email': id, 'Authentication Token': token });
  await press(page, 'Sign In');
}

/** Makes a site admin on the command line, and returns their token. */
export async function createAdmin(portal: ServerProcess, username = 'ada') {
  const identity = [
    '--username',
    username,
    '--email',
    `${username}@example.org`,
    '--first-name',
    'Ada',
    '--last-name',
    'Okafor',
  ];
  return (await portal.run(['admin', 'create', ...identity, '--print-token'])).stdout.trim();
}
