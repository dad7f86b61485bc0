import '@fontsource-variable/inter/wght.css';
import type { ComponentType, PropsWithChildren } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { App } from './app.tsx';
import { restoreFocusToBusyButtons } from './busy-button-focus.ts';
import { takeOverWhenReady } from './first-screen/take-over.ts';
import { loadSite } from './load-site.ts';
import { portalFor } from './portal.tsx';
import { createStore } from './store.ts';
import { surviveTranslation } from './survive-translation.ts';
import { applyColorMode } from './theme/color-mode.ts';

/** `Around` wraps the whole app. */
export async function start(Around: ComponentType<PropsWithChildren>): Promise<void> {
  const root = document.getElementById('root');
  if (!root) return;
  applyColorMode();
  restoreFocusToBusyButtons();
  surviveTranslation();
  const store = createStore();
  const [site, portal] = await Promise.all([loadSite(store), portalFor(window.location.pathname)]);
  takeOverWhenReady(root);
  createRoot(root).render(
    <BrowserRouter>
      <Around>
        <App store={store} site={site} portal={portal} />
      </Around>
    </BrowserRouter>,
  );
}
