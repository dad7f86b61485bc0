// An inline script in the head of the first screen: the sign-in page that is drawn at build time.
import { applyColorMode } from '#app/theme/color-mode.ts';
import { CARRIED_FONT } from '#model/first-screen.ts';

applyColorMode();

// A font that came after the first paint would move the text. Given as bytes it is ready at once; even a data URL is not.
const font = atob(document.querySelector<HTMLMetaElement>('meta[name=font]')?.content ?? '');
const bytes = new Uint8Array(font.length).map((_, index) => font.charCodeAt(index));
document.fonts.add(new FontFace(CARRIED_FONT, bytes, { weight: '400 700' }));
