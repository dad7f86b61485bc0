import { IconButton } from '@chakra-ui/react';
import { Moon, Sun } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { applyColorMode, isDark } from '#app/theme/color-mode.ts';
import { writePreference } from '#shared/storage/preferences.ts';

// CSS chooses the icon, because the first screen is drawn at build time, when the colour mode is unknown.
const ICON_BY_MODE = {
  'html:not(.dark) & .lucide-sun': { display: 'none' },
  'html.dark & .lucide-moon': { display: 'none' },
};

export function ColorModeButton(): ReactElement {
  const [dark, setDark] = useState(() => 'window' in globalThis && isDark());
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
      css={ICON_BY_MODE}
      onClick={toggle}
    >
      <Sun />
      <Moon />
    </IconButton>
  );
}
