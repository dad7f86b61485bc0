// Pictures of every visit, to be looked at: pictures.ts [STATES [NAMES]], where both are regular expressions.
import { chromium, type Page, type Route } from '@playwright/test';
import { setLook } from '#test/support/browser/browser.ts';
import { findChromium } from '#test/support/programs/chromium.ts';
import { overflowingBoxes } from './overflow.ts';
import { startTour, type Tour } from './tour.ts';
import { UNAVAILABLE, type Visit } from './visit.ts';
import { awkwardWording, ORDINARY } from './wording.ts';

const FOLDER = 'test-results/tour';
const LOOKS = [
  { width: 1280, dark: false },
  { width: 360, dark: true },
  { width: 1280, dark: true },
  { width: 360, dark: false },
];
// Without these, no screen is drawn at all.
const SCREENS_OWN_CALL = /\/accounts\/rest\/(?!configuration|xsrf|sessions\/(current|httpsession))/;

async function withoutRows(route: Route) {
  const response = await route.fetch();
  const answer = await response.json();
  const emptied = 'rows' in answer ? { ...answer, rows: [], has_more_results: false } : answer;
  await route.fulfill({ response, json: Array.isArray(answer) ? [] : emptied });
}

const CALLS: Record<string, (route: Route) => unknown> = {
  loading: () => undefined,
  empty: withoutRows,
  failed: (route) => route.fulfill({ status: 503, json: UNAVAILABLE }),
};

const [states, names] = [2, 3].map((place) => new RegExp(process.argv[place] ?? ''));

/** A page whose calls are held never settles, so it is taken to be drawn once it has fetched nothing for a while. */
async function scriptsLoaded(page: Page) {
  await page.locator('main').waitFor();
  await page.waitForFunction(() =>
    performance
      .getEntriesByType('resource')
      .every(({ startTime, duration }) => startTime + duration < performance.now() - 2000),
  );
}

async function takePictures({ page }: Tour, visit: Visit, state: string) {
  for (const look of state === 'ordinary' ? LOOKS : LOOKS.slice(0, 2)) {
    await setLook(page, look);
    for (const box of await overflowingBoxes(page))
      console.warn(`${visit.name} overflows at ${look.width}px: ${box}`);
    await page.screenshot({
      path: `${FOLDER}/${state}/${visit.name}.${look.width}-${look.dark ? 'dark' : 'light'}.png`,
      fullPage: !visit.dialog,
      animations: 'disabled',
    });
  }
}

async function pictureVisit(tour: Tour, visit: Visit, state: string) {
  if (!(state in CALLS)) {
    const problems = await tour.make(visit, () => takePictures(tour, visit, state));
    for (const problem of problems) {
      console.error(`${visit.name}: ${problem}`);
      process.exitCode = 1;
    }
  } else if (!visit.act && !visit.stage) {
    await tour.page.route(SCREENS_OWN_CALL, CALLS[state]);
    await tour.open(visit);
    await (state === 'loading' ? scriptsLoaded(tour.page) : tour.settle());
    await takePictures(tour, visit, state);
    await tour.page.unrouteAll({ behavior: 'ignoreErrors' });
  }
}

const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
try {
  for (const state of ['ordinary', 'long', ...Object.keys(CALLS)].filter((each) => states.test(each))) {
    const tour = await startTour(browser, state === 'long' ? awkwardWording() : ORDINARY);
    try {
      for (const visit of tour.visits.filter(({ name, leadsTo }) => !leadsTo && names.test(name)))
        await pictureVisit(tour, visit, state);
    } finally {
      await tour.close();
    }
    console.log(`${FOLDER}/${state}`);
  }
} finally {
  await browser.close();
}
