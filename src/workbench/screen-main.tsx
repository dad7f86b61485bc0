import '@fontsource-variable/inter/wght.css';
import { createRoot } from 'react-dom/client';
import { applyColorMode } from '#app/theme/color-mode.ts';
import { offlineFetch } from './offline-api.ts';
import type { ScreenWindow } from './screen-frame.tsx';
import { StagedScreen } from './staged-screen.tsx';

applyColorMode();
// A secret here is a sample or a mask, so a reload need not ask before it loses one.
window.addEventListener('beforeunload', (event) => event.stopImmediatePropagation());
const root = createRoot(document.body.appendChild(document.createElement('div')));
let stagings = 0;

(window as ScreenWindow).stage = (staging) => {
  window.fetch = offlineFetch(staging.trace.flow, staging.simulation);
  root.render(<StagedScreen key={++stagings} {...staging} />);
};
