import type { Plugin } from 'vite';

/**
 * Has Chromium compile the first scripts' functions while they download, and not each as it is first called.
 * The comment counts only before any code, and Vite puts code of its own ahead of a banner.
 */
export function compileEarly(): Plugin {
  return {
    name: 'compile-early',
    apply: 'build',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
        const first = chunks.flatMap(({ isEntry, fileName, imports }) =>
          isEntry ? [fileName, ...imports] : [],
        );
        for (const chunk of chunks)
          if (first.includes(chunk.fileName)) chunk.code = `//# allFunctionsCalledOnLoad\n${chunk.code}`;
      },
    },
  };
}
