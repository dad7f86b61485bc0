import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { SIGN_IN_ENDINGS } from '#model/sign-in/endings.ts';
import { createAdmin, follow, press, signIn, test } from '#test/support/browser/browser.ts';
import { gzippedKilobytes, watchPaints, watchScripts } from '#test/support/browser/page-watch.ts';
import { LOOPBACK } from '#test/support/loopback.ts';

const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 8"><rect width="20" height="8" rx="2" fill="teal"/></svg>';
const DRESSED = {
  settings: {
    BRAND: 'Harbour',
    LOGO_FILE: 'logo.svg',
    CSS_THEME: 'harbour',
    AGREEMENT_FILE: 'terms.txt',
    WIKI_URL: 'https://wiki.example.org',
  },
  assets: {
    'logo.svg': LOGO,
    'harbour.css': ':root { --gatehouse-colors-brand-600: #0f766e; }',
    'terms.txt': '\uFEFF\nThis system is for authorised use only.\r\n\r\nActivity on it is recorded.\n',
  },
};

/** Keeps back the files that match, until the function that it returns is called. */
async function holdBack(page: Page, files: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(files, (route) => released.then(() => route.continue()));
  return release;
}

/** Opens the page as the server sent it. The function that it returns lets the client take over. */
async function openFirstScreen(page: Page, path: string) {
  const release = await holdBack(page, '**/static/*.js');
  await page.goto(path, { waitUntil: 'commit' });
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  return async () => {
    release();
    await expect(page.getByRole('button', { name: /^Switch to/ })).toBeVisible();
  };
}

/** Playwright's own screenshot waits for the document to load, which a script that is held back prevents. */
async function picture(page: Page, height: number) {
  const devTools = await page.context().newCDPSession(page);
  const clip = { x: 0, y: 0, width: page.viewportSize()?.width ?? 0, height, scale: 1 };
  return Buffer.from((await devTools.send('Page.captureScreenshot', { clip })).data, 'base64');
}

const CASES = [
  { name: 'a new visitor', path: '/', width: 1280 },
  {
    name: 'a narrow, dark screen',
    path: '/login',
    width: 320,
    dark: true,
    settings: { AUTH_METHODS: 'securid' },
  },
  {
    name: 'a stored choice of light',
    path: '/login',
    width: 1280,
    dark: true,
    stored: { 'color-mode': 'light' },
  },
  { name: "a site's own dress", path: '/login', width: 1280, stored: { 'color-mode': 'dark' }, ...DRESSED },
  // The form comes with the client, so these compare the screen down to the tabs.
  {
    name: 'someone sent on the way elsewhere',
    path: '/login?redirect=/groups',
    width: 1280,
    toTabs: true,
    settings: { AUTH_METHODS: 'token,certificate,securid', WIKI_URL: 'https://wiki.example.org' },
  },
  {
    name: 'a returning user',
    path: '/',
    width: 360,
    toTabs: true,
    stored: { 'login-user-type': 'returning' },
  },
  {
    name: "an admin's link",
    path: '/login?method=token',
    width: 1280,
    toTabs: true,
    settings: { AUTH_METHODS: 'certificate' },
  },
];

for (const { name, path, width, dark, stored = {}, toTabs, ...site } of CASES) {
  test(`the first screen is the client's to the pixel, and nothing shifts, for ${name}`, async ({
    startPortal,
    newPerson,
  }) => {
    const page = await newPerson(await startPortal(site));
    await page.setViewportSize({ width, height: 700 });
    await page.emulateMedia({ colorScheme: dark ? 'dark' : 'light' });
    await page.addInitScript((preferences) => {
      for (const [key, value] of preferences) localStorage.setItem(`gatehouse.${key}`, String(value));
    }, Object.entries(stored));
    const readPaints = await watchPaints(page);

    const takeOver = await openFirstScreen(page, path);
    await expect(page.getByRole('banner').locator('img')).toBeVisible();
    const tab = toTabs ? await page.getByText('Returning Users').boundingBox() : undefined;
    const height = tab ? Math.ceil(tab.y + tab.height) + 4 : 700;
    const sent = await picture(page, height);
    await takeOver();
    const drawn = await picture(page, height);
    for (const [file, image] of Object.entries({ sent, drawn }))
      writeFileSync(test.info().outputPath(`${file}.png`), image);
    expect(sent.equals(drawn), 'sent.png and drawn.png are the same').toBe(true);
    expect((await readPaints()).layoutShift).toBe(0);
  });
}

test('before the client is ready the links work, a press waits for it, and no skeleton comes between', async ({
  startPortal,
  newPerson,
}) => {
  const page = await newPerson(await startPortal());
  const calls: string[] = [];
  page.on('request', (request) => calls.push(request.url()));
  const takeOver = await openFirstScreen(page, '/login');

  await expect(page.getByText('Request an account')).toBeVisible();
  await expect(page.locator('button, input, [tabindex], [role], output')).toHaveCount(0);
  await page.getByText('Returning Users').click();

  await takeOver();
  await expect(page.getByLabel('Username or Email')).toBeVisible();
  await page.getByRole('tab', { name: 'New Users' }).click();
  await openFirstScreen(page, '/login');
  await follow(page, 'Request an account');
  await expect(page).toHaveURL('/request-account');
  expect(calls.filter((url) => url.endsWith('/configuration'))).toEqual([]);
});

test('a visitor waits for no call, but someone whose sign-in was ended is told why as the client takes over', async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal();
  const token = await createAdmin(portal);
  const page = await newPerson(portal);
  const answerCalls = await holdBack(page, '**/accounts/rest/**');
  await page.goto('/login');
  await expect(page.getByRole('tab', { name: 'New Users' })).toBeVisible();
  answerCalls();
  await signIn(page, 'ada', token);
  await expect(page).toHaveURL('/profile');
  await page.goto('about:blank');

  const later = await startPortal({ hoursAhead: 24 });
  const answerSession = await holdBack(page, '**/sessions/current');
  const asked = page.waitForRequest('**/sessions/current');
  await page.goto(`${later.url}/login`);
  await asked;
  await expect(page.getByText('Please Sign In')).toBeVisible();
  await expect(page.getByRole('tab')).toHaveCount(0);
  answerSession();
  await expect(page.getByText(SIGN_IN_ENDINGS['time-limit'])).toBeVisible();
});

test('a first screen of which only a part has arrived is not shown', async ({ startPortal, newPerson }) => {
  const html = await (await fetch(`${(await startPortal()).url}/login`)).text();
  const stalling = createServer((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).write(html.slice(0, html.indexOf('</header>'))),
  ).listen(0, LOOPBACK);
  await once(stalling, 'listening');
  try {
    const page = await newPerson({ url: `http://${LOOPBACK}:${(stalling.address() as AddressInfo).port}` });
    await holdBack(page, '**/static/*');
    await page.goto('/login', { waitUntil: 'commit' });
    await expect(page.locator('header')).toHaveText(/Login/);
    expect(await page.locator('header').isVisible()).toBe(false);
    await page.close();
  } finally {
    stalling.close().closeAllConnections();
  }
});

test('a logo that comes late moves nothing, and the next screen has the whole font', async ({
  startPortal,
  newPerson,
}) => {
  const page = await newPerson(
    await startPortal({ settings: { LOGO_FILE: 'logo.svg' }, assets: { 'logo.svg': LOGO } }),
  );
  const readPaints = await watchPaints(page);
  const release = await holdBack(page, '**/*.svg');
  const takeOver = await openFirstScreen(page, '/login');
  await expect.poll(async () => (await readPaints()).largestPaintMs).toBeGreaterThan(0);
  const { largestPaintMs } = await readPaints();
  release();
  await expect(page.getByRole('banner').getByText('Gatehouse Website')).toBeVisible();
  await takeOver();
  expect(await readPaints()).toMatchObject({ layoutShift: 0, largestPaintMs });

  await follow(page, 'Request an account');
  const loadedFonts = () =>
    page.evaluate(() =>
      [...document.fonts].flatMap((face) => (face.status === 'loaded' ? face.display : [])),
    );
  await expect.poll(loadedFonts).toContain('swap');
});

/** The fonts in which Chromium has drawn the page's text. */
async function fontsInUse(page: Page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('DOM.enable');
  await devTools.send('CSS.enable');
  const { root } = await devTools.send('DOM.getDocument');
  const { nodeIds } = await devTools.send('DOM.querySelectorAll', {
    nodeId: root.nodeId,
    selector: 'body *',
  });
  const uses = await Promise.all(
    nodeIds.map((nodeId) => devTools.send('CSS.getPlatformFontsForNode', { nodeId })),
  );
  return [...new Set(uses.flatMap(({ fonts }) => fonts.map(({ familyName }) => familyName)))];
}

test("the sign-in page is in the portal's font from its first paint, and fetches none", async ({
  startPortal,
  newPerson,
}) => {
  const page = await newPerson(await startPortal({ settings: { BRAND: 'Société Müller' } }));
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  const takeOver = await openFirstScreen(page, '/login');
  expect(await fontsInUse(page)).toEqual(['Inter']);
  await takeOver();
  await page.getByRole('tab', { name: 'Returning Users' }).click();
  await expect(page.getByText('Security check passed')).toBeVisible();
  expect(await fontsInUse(page)).toEqual(['Inter']);
  expect(fetched.filter((url) => url.endsWith('.woff2'))).toEqual([]);
});

test("without scripts the page shows a site's name and agreement, as text", async ({
  startPortal,
  browser,
}) => {
  const brand = `</title></script><i>"$&" __AGREEMENT__`;
  const terms = `<script>alert(1)</script> &amp; $' __CSP_NONCE__ <!--site-head-->`;
  const portal = await startPortal({
    settings: { ...DRESSED.settings, BRAND: brand },
    assets: {
      ...DRESSED.assets,
      'terms.txt': terms,
      'harbour.css': `/* </style><i> */ ${DRESSED.assets['harbour.css']}`,
    },
  });
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(portal.url);
  await expect(page).toHaveTitle(`${brand} Website`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(`${brand} Website`);
  await expect(page.getByText(terms, { exact: true })).toBeVisible();
  await expect(page.getByText('I Agree')).toHaveCSS('background-color', 'rgb(15, 118, 110)');
  await expect(page.locator('i')).toHaveCount(0);
  await expect(page.getByRole('link', { name: 'Wiki' })).toHaveAttribute(
    'href',
    /^https:\/\/wiki\.example\.org/,
  );
  expect(JSON.parse((await page.locator('#site-configuration').textContent()) ?? '')).toEqual(
    (await portal.visitor().get('/configuration')).body,
  );
  await page.close();
});

test("a site's files are read afresh: a stylesheet keeps its relative addresses, and a lost agreement is reported", async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal(DRESSED);
  const assets = join(portal.folder, 'data/assets');
  writeFileSync(join(assets, 'harbour.css'), 'main { background: url(logo.svg); }');
  rmSync(join(assets, 'terms.txt'));
  const page = await newPerson(portal);
  await page.goto('/login');
  await expect(page.getByRole('alert')).toContainText('terms.txt could not be loaded.');

  writeFileSync(join(assets, 'terms.txt'), 'New terms.');
  await openFirstScreen(page, '/login');
  await expect(page.getByText('New terms.')).toBeVisible();
  await expect(page.getByRole('main')).toHaveCSS('background-image', `url("${portal.url}/assets/logo.svg")`);
});

test('the sign-in screen is sent only to someone who is signed out, and only at its own address', async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal();
  const token = await createAdmin(portal);
  const page = await newPerson(portal);
  const isSentAt = async (path: string) =>
    (await (await page.request.get(path)).text()).includes('Please Sign In');
  await page.goto('/login');
  expect([await isSentAt('/'), await isSentAt('/request-account')]).toEqual([true, false]);
  await signIn(page, 'ada', token);
  await expect(page).toHaveURL('/profile');
  expect([await isSentAt('/'), await isSentAt('/login')]).toEqual([false, false]);
});

test('where the other screens cannot be fetched, the sign-in page says so and a reload mends it', async ({
  startPortal,
  browser,
}) => {
  const page = await browser.newPage();
  await page.route('**/whole-portal-*.js', (route) => route.abort());
  await page.goto((await startPortal()).url);
  await follow(page, 'Request an account');
  await expect(page.getByText('This page could not be shown')).toBeVisible();
  await page.unrouteAll();
  await press(page, 'Reload');
  await expect(page.getByRole('heading', { name: 'Request an Account' })).toBeVisible();
  await page.close();
});

for (const path of ['/login', '/groups']) {
  test(`where the client's script cannot be fetched, ${path} says so and a reload mends it`, async ({
    startPortal,
    browser,
  }) => {
    const page = await browser.newPage();
    await page.route('**/static/*.js', (route) => route.abort());
    await page.goto((await startPortal()).url + path);
    await expect(page.getByRole('alert')).toContainText('A part of this page could not be loaded.');
    await page.unrouteAll();
    await page.reload();
    await expect(page.getByRole('button', { name: /^Switch to/ })).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
    await page.close();
  });
}

test('the sign-in page fetches at most 220 kB of gzipped script, its form and security check included', async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal();
  const page = await newPerson(portal);
  const scripts = watchScripts(page);
  // By its host name, where passkeys are offered.
  await page.goto(`${portal.url.replace(LOOPBACK, 'localhost')}/login?redirect=/profile`);
  await expect(page.getByText('Security check passed')).toBeVisible();
  expect([...scripts].join()).toMatch(/index-.*solver-worker-/);
  expect(await gzippedKilobytes(portal.url, scripts)).toBeLessThanOrEqual(220);
});
