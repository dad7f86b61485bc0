import type { SystemConfig, SystemContext } from '@chakra-ui/react';

const NONE = {};

/** Makes its result once for each object that it is given. */
function once<Given extends object, Made>(make: (given: Given) => Made) {
  const made = new WeakMap<Given, Made>();
  return (given = NONE as Given) => made.get(given) ?? made.set(given, make(given)).get(given);
}

/** Chakra systems that work out no style. Their recipes still tell a variant from a prop that belongs in the page. */
export function withoutStyles(systemWith: (recipes: SystemConfig) => SystemContext) {
  return once((recipes: SystemConfig) => {
    const system = systemWith(recipes);
    return {
      ...system,
      css: () => NONE,
      cva: once((recipe) => Object.assign(() => NONE, system.cva(recipe))),
    };
  });
}
