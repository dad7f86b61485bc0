import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  cacheDir: '../../node_modules/.vite-workbench',
  plugins: [react()],
  worker: { format: 'es' },
  server: { host: '127.0.0.1', port: 5174 },
  build: {
    outDir: '../../dist/workbench',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1600,
    rolldownOptions: { input: ['index.html', 'screen.html'].map((page) => `${import.meta.dirname}/${page}`) },
  },
});
