import '@fontsource-variable/inter/wght.css';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { App } from './app.tsx';
import { applyColorMode } from './color-mode.tsx';
import { loadSite } from './load-site.ts';
import { createStore } from './store.ts';

async function start(root: HTMLElement): Promise<void> {
  applyColorMode();
  const store = createStore();
  const site = await loadSite(store);
  createRoot(root).render(
    <BrowserRouter>
      <App store={store} site={site} />
    </BrowserRouter>,
  );
}

const root = document.getElementById('root');
if (root) void start(root);
