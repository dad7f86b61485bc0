import { readPreference } from '#shared/storage/preferences.ts';

export function isDark(): boolean {
  const chosen = readPreference('color-mode');
  return chosen ? chosen === 'dark' : window.matchMedia('(prefers-color-scheme: dark)').matches;
}

/** Follows the system until the person chooses. */
export function applyColorMode(dark = isDark()): void {
  document.documentElement.classList.toggle('dark', dark);
}
