import type { Plugin } from 'vite';

/**
 * Has Chromium compile the first script's functions while it downloads, and not each as it is first called.
 * The comment counts only before any code, and Vite puts code of its own ahead of a banner.
 */
export function compileEarly(): Plugin {
  return {
    name: 'compile-early',
    apply: 'build',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        for (const file of Object.values(bundle))
          if (file.type === 'chunk' && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
      },
    },
  };
}
