import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found)
    throw new Error(
      'Chromium is missing. Install the Debian package "chromium", or set CHROMIUM to its path.',
    );
  return found;
}
