import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const WHOLE_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

function firstInstalled(names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found)
    throw new Error(
      'Chromium is missing. Install the Debian package "chromium", or set CHROMIUM to its path.',
    );
  return found;
}

export function findChromium() {
  return firstInstalled(WHOLE_BROWSERS);
}

/** The headless shell draws the same pages, and does not build a browser's own windows around them. */
export function findLightestChromium() {
  return firstInstalled(['chromium-headless-shell', ...WHOLE_BROWSERS]);
}
