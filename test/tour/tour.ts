import { type Browser, expect, type Page, type Request } from '@playwright/test';
import { openDemoSite } from '#test/demo/demo-site.ts';
import { fill } from '#test/demo/fill.ts';
import { collectProblems } from '#test/support/browser/browser.ts';
import { KEEP_TRANSLATING } from '#test/support/browser/translation.ts';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { accountLifeVisits } from './account-life-visits.ts';
import { erasureVisits } from './erasure-visits.ts';
import { factorVisits } from './factor-visits.ts';
import { groupAdminVisits, memberVisits } from './member-visits.ts';
import { noticeVisits } from './notice-visits.ts';
import { overviewVisits } from './overview-visits.ts';
import { publicVisits } from './public-visits.ts';
import { reviewVisits } from './review-visits.ts';
import { setScene } from './scene.ts';
import { serviceAccountVisits } from './service-account-visits.ts';
import { serviceVisits } from './service-visits.ts';
import { staffVisits } from './staff-visits.ts';
import type { Visit } from './visit.ts';
import { webhookVisits } from './webhook-visits.ts';
import type { Wording } from './wording.ts';

const SETTINGS = {
  // All the scene's people come from one address.
  RATE_LIMIT: 'off',
  LOG_LEVEL: 'silent',
  SERVICE_URLS: 'bitbucket=https://git.example.org,jira=https://jira.example.org',
};
const DIALOG = '[role$=dialog]';
const SOON = { intervals: [20, 50], timeout: 20_000 };

/** Moves as Back and Forward do, so that the app is not loaded again. */
async function moveWithinApp(page: Page, address: string) {
  const left = await page.locator('h1').elementHandle();
  await page.evaluate((to) => {
    history.pushState({ key: String(Math.random()) }, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, address);
  await page.waitForFunction((heading) => !heading?.isConnected, left);
}

/** One tab, which is signed in as whoever the visit needs. */
function tabOn(page: Page) {
  const underWay = new Set<Request>();
  const refusals: { status: number; url: string }[] = [];
  page.on('request', (request) => underWay.add(request));
  page.on('requestfinished', (request) => underWay.delete(request));
  page.on('requestfailed', (request) => underWay.delete(request));
  page.on('response', (answer) => {
    if (answer.status() >= 400) refusals.push({ status: answer.status(), url: answer.url() });
  });
  async function isSettled() {
    const isLoading = await page.evaluate(async () => {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return !document.querySelector('main') || document.body.textContent.includes('Loading…');
    });
    return !isLoading && underWay.size === 0;
  }
  return {
    refusals,
    settle: () => expect.poll(isSettled, { message: 'The page has loaded', ...SOON }).toBe(true),
    load: async (address: string) => {
      await page.goto('about:blank');
      underWay.clear();
      await page.goto(address);
    },
  };
}

/** The demo with the scene added, a browser tab on it, and every visit. */
export async function startTour(browser: Browser, wording: Wording, { translated = false } = {}) {
  const port = await freePort();
  const site = await openDemoSite(port, SETTINGS);
  const cast = await fill(site);
  const scene = await setScene(site, cast, wording);
  const visits = [
    ...(await publicVisits(scene)),
    ...(await factorVisits(scene)),
    ...memberVisits(scene),
    ...groupAdminVisits(scene),
    ...(await noticeVisits(scene)),
    ...staffVisits(scene),
    ...overviewVisits(),
    ...accountLifeVisits(scene),
    ...(await erasureVisits(scene)),
    ...serviceAccountVisits(scene),
    ...(await serviceVisits(scene)),
    ...(await webhookVisits(scene)),
    ...(await reviewVisits(scene)),
  ];
  await site.app.listen({ host: LOOPBACK, port });

  const url = site.core.settings.PUBLIC_URL;
  const context = await browser.newContext({ baseURL: url, reducedMotion: 'reduce' });
  if (translated) await context.addInitScript(KEEP_TRANSLATING);
  const problems: string[] = [];
  collectProblems(context, problems);
  const page = await context.newPage();
  const { refusals, settle, load } = tabOn(page);
  let last: Visit | undefined;

  /** Loads the app afresh, with nothing in its cache. */
  async function open(visit: Visit) {
    await context.clearCookies();
    if (visit.as) {
      const [name, value] = ((await cast.as(visit.as)).cookie ?? '').split('=');
      await context.addCookies([{ name, value, url }]);
    }
    await load(visit.address);
  }

  async function arrive(visit: Visit) {
    const { address, leadsTo = address, title, act, dialog, shows } = visit;
    const [from, to] = [new URL(page.url()), new URL(address, url)];
    // The app keeps a screen when only its query changes, and a staged fault must meet an empty cache.
    const needsLoad = visit.stage || (from.pathname === to.pathname && from.search !== to.search);
    if (last && last.as === visit.as && !needsLoad) await moveWithinApp(page, address);
    else await open(visit);
    last = visit;
    await settle();
    await act?.(page);
    if (dialog) await expect(page.locator(DIALOG)).toContainText(dialog);
    if (shows) await expect(page.locator('main')).toContainText(shows);
    await expect(page.locator('h1')).toContainText(title);
    await settle();
    expect(new URL(page.url()).pathname).toBe(new URL(leadsTo, url).pathname);
  }

  /** Brings the page to the visit's state, lets `look` see it, and returns whatever went wrong. */
  async function make(visit: Visit, look: () => Promise<void>) {
    await site.worker.catchUp();
    const undo = await visit.stage?.(page);
    try {
      await arrive(visit);
      await look();
      await page.unrouteAll();
      if (visit.dialog) await page.keyboard.press('Escape');
      await expect(page.locator(DIALOG)).toHaveCount(0);
    } catch (error) {
      problems.push(String(error));
      last = undefined;
      await page.unrouteAll();
    }
    if (typeof undo === 'function') undo();
    const { refusals: meant = [] } = visit;
    const refused = refusals.splice(0).filter(({ status }) => !meant.includes(status));
    return [
      ...problems.splice(0).filter((text) => !meant.some((status) => text.includes(`status of ${status}`))),
      ...refused.map(({ status, url: called }) => `${status} from ${called}`),
    ];
  }

  return {
    page,
    visits,
    open,
    settle,
    make,
    async close() {
      await context.close();
      await site.close();
    },
  };
}

export type Tour = Awaited<ReturnType<typeof startTour>>;
