import { expect, type Page, test } from '@playwright/test';
import { ADMIN } from '#test/demo/people.ts';
import { accessibilityFaults, setLook } from '#test/support/browser/browser.ts';
import { overflowingBoxes } from '#test/tour/overflow.ts';
import { routesMissedBy } from '#test/tour/router.ts';
import { startTour, type Tour } from '#test/tour/tour.ts';
import { SITE_NAME, type Visit } from '#test/tour/visit.ts';
import { awkwardWording, TYPED_ELEMENT } from '#test/tour/wording.ts';

test.describe.configure({ timeout: 1_800_000 });

/** The last is the look in which the next visit is made. */
const LOOKS = [
  { width: 320, dark: true, withAxe: true },
  { width: 1024, dark: false, withAxe: false },
  { width: 1280, dark: false, withAxe: true },
];

/** Returns the page's text. */
async function expectSound(page: Page, { name, title }: Visit) {
  const text = await page.locator('body').textContent();
  expect.soft(await page.title(), name).toBe(title === SITE_NAME ? title : `${title} · ${SITE_NAME}`);
  expect.soft(await page.locator(TYPED_ELEMENT).count(), `${name} keeps markup as text`).toBe(0);
  for (const { withAxe, ...look } of LOOKS) {
    await setLook(page, look);
    expect.soft(await overflowingBoxes(page), `${name} fits ${look.width} px`).toEqual([]);
    if (withAxe)
      expect.soft(await accessibilityFaults(page), `${name} is accessible at ${look.width} px`).toEqual([]);
  }
  return text;
}

/** Returns all the text that was shown. A visit that goes wrong does not end the tour, so one run shows every fault. */
async function expectSoundVisits(tour: Tour, isChosen: (visit: Visit) => boolean) {
  let shown = '';
  for (const visit of tour.visits.filter(isChosen)) {
    // Outside a step, Playwright searches all earlier actions at each new one.
    await test.step(visit.name, async () => {
      const problems = await tour.make(visit, async () => {
        // The page that an address forwards to has a visit of its own.
        if (!visit.leadsTo) shown += await expectSound(tour.page, visit);
      });
      expect.soft(problems, `${visit.name} opens without an error`).toEqual([]);
    });
  }
  return shown;
}

test('with the longest values, and translated, every route and dialog is accessible, has its own title, fits the window and keeps typed markup as text', async ({
  browser,
}) => {
  const typed = new Set<string>();
  const start = () => startTour(browser, awkwardWording(typed), { translated: true });
  // In one tab the tour would outlast all other tests. Visits change their site, so each half has its own.
  const [admins, others] = [await start(), await start()];
  try {
    const missed = await routesMissedBy(admins.visits.map(({ address }) => address));
    expect(missed, 'Each route needs a visit in test/tour').toEqual([]);
    const shown = await Promise.all([
      expectSoundVisits(admins, ({ as }) => as === ADMIN),
      expectSoundVisits(others, ({ as }) => as !== ADMIN),
    ]);
    const unseen = [...typed].filter((markup) => !shown.some((text) => text.includes(markup)));
    expect(unseen, 'Some page shows each field as it was typed').toEqual([]);
  } finally {
    await Promise.all([admins.close(), others.close()]);
  }
});
