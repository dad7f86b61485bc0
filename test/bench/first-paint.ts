import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { type Browser, chromium } from '@playwright/test';
import {
  gzippedKilobytes,
  type Paints,
  watchPaints,
  watchScripts,
} from '#test/support/browser/page-watch.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { findChromium } from '#test/support/programs/chromium.ts';
import { startServer } from '#test/support/programs/server-process.ts';

const LOADS = 5;
const BYTES_A_SECOND = 1_600_000 / 8;
const SLOW_LINE = {
  offline: false,
  latency: 150,
  downloadThroughput: BYTES_A_SECOND,
  uploadThroughput: BYTES_A_SECOND,
};

export interface FirstPaint {
  portalMs: number;
  staticMs: number;
  readyMs: number;
  /** The worst of the loads. */
  layoutShift: number;
  /** Gzipped, up to a form that is ready to send. */
  scriptKilobytes: number;
}

/** The screen that the client draws, as one file with no script and no web font. The logo is a data URL. */
async function saveScreen(browser: Browser, url: string): Promise<string> {
  const page = await browser.newPage();
  await page.goto(url);
  await page.getByRole('tab', { name: 'New Users' }).waitFor();
  const { css, body } = await page.evaluate(() => ({
    css: [...document.styleSheets]
      .flatMap((sheet) => (sheet.href ? [] : [...sheet.cssRules].map((rule) => rule.cssText)))
      .join(''),
    body: document.getElementById('root')?.outerHTML,
  }));
  await page.close();
  return `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><style>${css}</style>${body}`;
}

async function serveFile(html: string) {
  const gzipped = gzipSync(html);
  const server = createServer((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'gzip' }).end(gzipped),
  ).listen(0, LOOPBACK);
  await once(server, 'listening');
  return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
}

async function loadCold(browser: Browser, url: string): Promise<Paints> {
  const page = await browser.newPage();
  const readPaints = await watchPaints(page);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Network.enable');
  await devTools.send('Network.emulateNetworkConditions', SLOW_LINE);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  // Until the line is quiet, so that a later and larger paint would count.
  await page.goto(url, { waitUntil: 'networkidle' });
  await page.getByRole('tab', { name: 'New Users' }).waitFor();
  const paints = await readPaints();
  await page.close();
  if (!paints.largestPaintMs) throw new Error(`Chromium reported no paint for ${url}`);
  return paints;
}

async function weighScripts(browser: Browser, origin: string): Promise<number> {
  const page = await browser.newPage();
  const scripts = watchScripts(page);
  await page.goto(`${origin}/login?redirect=/profile`);
  await page.getByText('Security check passed').waitFor();
  await page.close();
  return gzippedKilobytes(origin, scripts);
}

function median(loads: Paints[], figure: keyof Paints): number {
  const sorted = loads.map((load) => load[figure]).toSorted((left, right) => left - right);
  return Math.round(sorted[Math.floor(sorted.length / 2)] ?? Number.NaN);
}

async function compare(browser: Browser, origin: string): Promise<FirstPaint> {
  const file = await serveFile(await saveScreen(browser, `${origin}/login`));
  try {
    const portal: Paints[] = [];
    const saved: Paints[] = [];
    // In turns, so that both meet the same load on the machine.
    for (let load = 0; load < LOADS; load++) {
      portal.push(await loadCold(browser, `${origin}/login`));
      saved.push(await loadCold(browser, file.url));
    }
    return {
      portalMs: median(portal, 'largestPaintMs'),
      staticMs: median(saved, 'largestPaintMs'),
      readyMs: median(portal, 'readyMs'),
      layoutShift: Math.max(...portal.map(({ layoutShift }) => layoutShift)),
      scriptKilobytes: await weighScripts(browser, origin),
    };
  } finally {
    file.server.close();
  }
}

/** The cold sign-in page at 1.6 Mbit/s, 150 ms and a quarter of the CPU, beside the same screen as a static file. */
export async function measureFirstPaint(): Promise<FirstPaint> {
  const server = await startServer();
  try {
    const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
    return await compare(browser, server.url).finally(() => browser.close());
  } finally {
    await server.stop();
  }
}
