import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { press } from '#test/support/browser/browser.ts';
import { serveWorkbench } from '#test/support/programs/workbench-server.ts';

let workbench: Awaited<ReturnType<typeof serveWorkbench>>;
test.beforeAll(async () => {
  workbench = await serveWorkbench();
});
test.afterAll(() => workbench.close());
test.use({ viewport: { width: 1600, height: 1000 }, permissions: ['clipboard-read', 'clipboard-write'] });

const stateOf = (page: Page) => page.getByRole('region', { name: 'State' }).locator('output');
const screenOf = (page: Page) => page.frameLocator('iframe').locator('body');

async function step(page: Page, ...labels: string[]) {
  for (const name of labels)
    await page.getByRole('region', { name: 'Next' }).getByRole('button', { name, exact: true }).click();
}

const VERIFY = ['submitEmail', 'sent', 'submitCode', 'valid'];

/** The flow, the buttons to press, and the state and the words on the screen that follow. */
const WALKS: [string, string[], string, string][] = [
  [
    'Login',
    ['visitor', 'Returning Users', 'submit', '423 locked'],
    'signIn.returningUser',
    'Request an unlock',
  ],
  [
    'Verification',
    ['submitEmail', 'sent', 'submitCode', '401 bad code'],
    'code.editing',
    'not valid or has expired',
  ],
  ['Request account', ['submit', 'filed'], 'success', 'Submission Success'],
  [
    'Unlock',
    [...VERIFY, 'submit', '401 not locked'],
    'unable',
    'Unlock request cannot be submitted at this time.',
  ],
  ['RSA client', [...VERIFY, 'submit', 'sent'], 'success', 'Request successfully submitted.'],
  ['Artifactory token', ['create', 'submit', 'created'], 'copy', 'Your new token'],
  ['Request life cycle', ['ask', 'answer', 'deny'], 'denied', 'staff denied the request'],
  ['Status check', [...VERIFY, 'incomplete'], 'question.editing', 'Which contract is this for?'],
  ['Token reset', [...VERIFY, 'generate', 'generated'], 'issued', 'Your Authentication Token'],
  ['Register certificate', [...VERIFY, 'submit', 'queued'], 'success', 'Request submitted.'],
  ['New PIN', [...VERIFY, 'submit', 'sent'], 'success', 'Your PIN has been updated.'],
  ['Authenticator set-up', [...VERIFY, 'begin', 'offered'], 'scanning.editing', 'PIN'],
  [
    'Factor enrolment',
    ['setUpApp', 'offered', 'confirm', 'with new codes'],
    'codes',
    'Save Your Recovery Codes',
  ],
  [
    'Fresh proof',
    ['a second factor', 'prove by code', '400 wrong code'],
    'proof.asking',
    'not the current code',
  ],
  ['Factor reset', [...VERIFY, 'submit', 'sent'], 'success', 'Staff will check that it is you'],
  ['Email change', ['submit', 'free'], 'form.confirming', 'Request this email change?'],
  ['Site set-up', ['good', 'submit', 'created'], 'issued', 'Your Authentication Token'],
  ['CSV import', ['check', 'a row to add', 'import', 'imported'], 'finished', '1 row added'],
  ['Service edit', ['remove a level', 'one person'], 'form.confirming', 'Sample Person'],
  ['New secret', ['begin', 'submit', 'issued'], 'shown', 'Client Secret'],
];

test('each machine can be stepped beside its real screen, with no call to any server', async ({ page }) => {
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on(
    'request',
    (request) => ['fetch', 'xhr'].includes(request.resourceType()) && problems.push(request.url()),
  );
  await page.goto(workbench.url);
  await expect(page.getByLabel('Flow').locator('option')).toHaveText(WALKS.map(([flow]) => flow));

  for (const [flow, labels, state, words] of WALKS) {
    await page.getByLabel('Flow').selectOption(flow);
    await step(page, ...labels);
    await expect(stateOf(page)).toHaveText(state);
    await expect(page.locator(`.state[aria-current=true][aria-label$=".${state}"]`)).toBeVisible();
    await expect(page.locator('.edge[data-last]').first()).toBeAttached();
    await expect(screenOf(page)).toContainText(words);
    await page.screenshot({
      path: `test-results/screens/workbench-${flow.replaceAll(' ', '-')}.wide-light.png`,
    });
  }
  expect(problems).toEqual([]);
});

test('the screen drives the chart, the link returns to the same state, and the copied test passes', async ({
  page,
}) => {
  await page.goto(workbench.url);
  await page.getByLabel('Flavour').selectOption('mil');
  await page.getByLabel('Start', { exact: true }).selectOption('with an agreement');
  await step(page, 'visitor');
  const screen = screenOf(page);
  await screen.getByRole('button', { name: 'I Agree' }).click();
  await screen.getByRole('tab', { name: 'Returning Users' }).click();
  await screen.getByText('Token Authentication').click();
  await screen.getByLabel('Username or Email').fill('mia');
  await screen.getByLabel('Authentication Token').fill('my-real-token');
  await screen.getByRole('button', { name: 'Sign In' }).click();
  await expect(stateOf(page)).toHaveText('signIn.checking');
  await step(page, '422 token too old');
  await expect(screen.getByLabel('Username or Email')).toHaveValue('mia');

  await press(page, 'Back');
  await expect(stateOf(page)).toHaveText('signIn.checking');
  await page.reload();
  await expect(stateOf(page)).toHaveText('signIn.checking');
  await press(page, 'Forward');
  await expect(screen).toContainText('Generate an authentication token');

  await press(page, 'Copy as test');
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard).toContain('test(');
  const copied = await clipboard();
  expect(copied + page.url()).not.toContain('my-real-token');
  const file = `test/machines/pasted-${process.pid}.test.ts`;
  writeFileSync(file, copied);
  try {
    const report = execFileSync(
      'npx',
      ['vitest', 'run', '--project', 'machines', '--reporter', 'json', file],
      { encoding: 'utf8' },
    );
    expect(JSON.parse(report)).toMatchObject({ numPassedTests: 1, numFailedTests: 0 });
  } finally {
    rmSync(file);
  }
});

test('a click on a state goes there, secrets are masked, and a decision on the screen moves the life cycle', async ({
  page,
}) => {
  await page.goto(`${workbench.url}#flow=tokenReset`);
  const unvisited = page.getByRole('region', { name: 'Unvisited' }).getByRole('button');
  await expect(unvisited.filter({ hasText: 'generate →' })).toHaveCount(1);
  await page.getByRole('button', { name: 'Go to tokenReset.issued' }).click();
  await expect(screenOf(page).getByLabel('Authentication Token')).toHaveValue(/^0123/);
  await expect(page.getByRole('region', { name: 'Context' })).toContainText('"token": "********"');
  await expect(unvisited.filter({ hasText: 'generate →' })).toHaveCount(0);

  await page.getByLabel('Flow').selectOption('Request life cycle');
  await screenOf(page).getByRole('button', { name: 'Deny' }).click();
  await expect(stateOf(page)).toHaveText('denied');
  await screenOf(page).getByRole('button', { name: 'Approve' }).click();
  await screenOf(page).getByRole('alertdialog').getByRole('button', { name: 'Approve' }).click();
  await expect(stateOf(page)).toHaveText('approved');

  await page.goto(`${workbench.url}#flow=login&moves=[{"send":{"type":"agree"}}]`);
  await expect(page.getByRole('alert')).toContainText('agree is not possible in loading');
});

test('the chart zooms and pans by mouse and by keyboard, and follows the state', async ({ page }) => {
  await page.goto(workbench.url);
  const chart = page.getByRole('region', { name: 'Chart' });
  const state = page.getByRole('button', { name: 'Go to login.agreement' });
  const box = async () => (await state.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  await expect(state).toBeVisible();
  const fitted = await box();

  await state.hover();
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -300);
  await page.keyboard.up('Control');
  await expect.poll(async () => (await box()).width).toBeGreaterThan(fitted.width * 2);
  const zoomed = await box();
  const middle = { x: zoomed.x + zoomed.width / 2, y: zoomed.y + zoomed.height / 2 };
  expect(Math.abs(middle.x - fitted.x - fitted.width / 2)).toBeLessThan(5);

  await page.mouse.down();
  await page.mouse.move(middle.x - 60, middle.y, { steps: 4 });
  await page.mouse.up();
  expect(Math.abs((await box()).x - (zoomed.x - 60))).toBeLessThan(5);
  await expect(stateOf(page), 'a drag from a state is no click on it').toHaveText('loading');

  await chart.press('0');
  expect((await box()).width).toBeCloseTo(fitted.width, 0);
  await chart.press('+');
  await press(page, 'Zoom in');
  expect((await box()).width / fitted.width).toBeCloseTo(1.25 ** 2, 1);
  const { x } = await box();
  await chart.press('ArrowRight');
  await expect.poll(async () => (await box()).x).toBeLessThan(x - 30);

  await step(page, 'already signed in');
  await expect(page.getByRole('button', { name: 'Go to login.signedIn' })).toBeInViewport();
  await expect(screenOf(page)).toContainText('The portal goes on to /profile.');
  await page.screenshot({ path: 'test-results/screens/workbench-zoomed.wide-light.png' });
});

test('the production build holds nothing of the workbench, its recorder or the demo', () => {
  const scripts = ['dist/client', 'dist/server'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((name) =>
      /\.(js|css|html)$/.test(name) ? readFileSync(`${folder}/${name}`, 'utf8') : [],
    ),
  );
  expect(scripts.some((script) => script.includes('Please Sign In'))).toBe(true);
  expect(
    scripts.join().match(/workbench|recorded-runs|is not pending in|elk\.algorithm|\/demo\b/gi),
  ).toBeNull();
});
