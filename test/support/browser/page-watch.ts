import type { Page } from '@playwright/test';

export interface Paints {
  largestPaintMs: number;
  /** When the first real control was in the page. */
  readyMs: number;
  layoutShift: number;
}

// As text, because tsx wraps named functions in a helper that the page lacks.
const WATCH = `
  window.paints = { largestPaintMs: 0, readyMs: 0, layoutShift: 0 };
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) paints.largestPaintMs = entry.startTime;
  }).observe({ type: 'largest-contentful-paint', buffered: true });
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) paints.layoutShift += entry.value;
  }).observe({ type: 'layout-shift', buffered: true });
  new MutationObserver(() => {
    if (!paints.readyMs && document.querySelector('main button')) paints.readyMs = performance.now();
  }).observe(document, { childList: true, subtree: true });
`;

const READ = `new Promise((resolve) =>
  requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => resolve(paints), 100))))`;

/** Call before the page loads. The function that it returns reads what the browser has reported so far. */
export async function watchPaints(page: Page) {
  await page.addInitScript(WATCH);
  return () => page.evaluate<Paints>(READ);
}

/** The paths of the scripts that the page and its workers fetch from now on. */
export function watchScripts(page: Page) {
  const paths = new Set<string>();
  page.context().on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (pathname.endsWith('.js')) paths.add(pathname);
  });
  return paths;
}

/** As the server sends them to a browser that takes only gzip. */
export async function gzippedKilobytes(origin: string, paths: Iterable<string>) {
  let bytes = 0;
  for (const path of paths) {
    const response = await fetch(origin + path, { headers: { 'accept-encoding': 'gzip' } });
    await response.arrayBuffer();
    if (response.headers.get('content-encoding') !== 'gzip') throw new Error(`${path} is not gzipped`);
    bytes += Number(response.headers.get('content-length'));
  }
  return bytes / 1000;
}
