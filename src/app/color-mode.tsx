import { IconButton } from '@chakra-ui/react';
import { Moon, Sun } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { readPreference, writePreference } from '#shared/preferences.ts';

function isDark(): boolean {
  const chosen = readPreference('color-mode');
  return chosen ? chosen === 'dark' : window.matchMedia('(prefers-color-scheme: dark)').matches;
}

/** Follows the system until the person chooses. */
export function applyColorMode(dark = isDark()): void {
  document.documentElement.classList.toggle('dark', dark);
}

export function ColorModeButton(): ReactElement {
  const [dark, setDark] = useState(isDark);
  const toggle = (): void => {
    writePreference('color-mode', dark ? 'light' : 'dark');
    applyColorMode(!dark);
    setDark(!dark);
  };
  return (
    <IconButton
      aria-label={`Switch to ${dark ? 'light' : 'dark'} mode`}
      variant="ghost"
      colorPalette="gray"
      size="sm"
      onClick={toggle}
    >
      {dark ? <Sun /> : <Moon />}
    </IconButton>
  );
}
