// Inline in the first screen's head.
import { applyColorMode } from '#app/color-mode.ts';

applyColorMode();

// A font that came late would move the text, so this page takes it only if it is there in time.
const url = document.querySelector<HTMLLinkElement>('link[as=font]')?.href;
const face = new FontFace('Inter Variable', `url(${url})`, { weight: '100 900', display: 'optional' });
document.fonts.add(face);
