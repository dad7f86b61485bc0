import type { Plugin } from 'vite';

/** Chakra names the parts of all its components in one module. Marked as pure, those of unused ones are left out. */
export function dropAnatomies(): Plugin {
  return {
    name: 'drop-anatomies',
    apply: 'build',
    transform: (code, id) =>
      id.endsWith('@chakra-ui/react/dist/esm/anatomy.js')
        ? code.replaceAll(/[\w$]+\.extendWith\(/g, '/* @__PURE__ */ $&')
        : undefined,
  };
}
