import type { Plugin } from 'vite';

/** Starts the portal with the workbench's recorder around it. The production build never has this plug-in. */
export function recordRuns(): Plugin {
  return {
    name: 'record-runs',
    transformIndexHtml: {
      order: 'pre',
      handler: (page) => page.replace('/src/app/main.tsx', '/src/workbench/recording/main.tsx'),
    },
  };
}
