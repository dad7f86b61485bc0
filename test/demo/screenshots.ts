// Makes the README's pictures from the demo and the workbench.
import { chromium } from '@playwright/test';
import { findChromium } from '#test/support/programs/chromium.ts';
import { runDemo } from '#test/support/programs/demo-process.ts';
import { serveWorkbench } from '#test/support/programs/workbench-server.ts';

const [demo, workbench] = await Promise.all([runDemo(), serveWorkbench()]);
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 1100 }, reducedMotion: 'reduce' });
  await page.goto(`${demo.url}/demo/sign-in/hlindgren`);
  await page.getByRole('link', { name: 'New Account Requests' }).click();
  await page.getByRole('link', { name: '[details]' }).last().click();
  await page.getByRole('button', { name: 'Approve', exact: true }).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/images/portal.png' });

  // Wide enough for the chart's labels to be read.
  await page.setViewportSize({ width: 1800, height: 900 });
  await page.goto(workbench.url);
  for (const name of ['visitor', 'Returning Users', 'submit', '423 locked']) {
    await page.getByRole('region', { name: 'Next' }).getByRole('button', { name }).click();
  }
  await page.frameLocator('iframe').getByRole('alert').waitFor();
  await page.locator('.edge[data-last]').waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/images/workbench.png' });
} finally {
  await Promise.all([browser.close(), demo.stop(), workbench.close()]);
}
