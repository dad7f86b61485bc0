/** How the scene's people fill in a form. `usual` is what an ordinary person would type. */
export interface Wording {
  /** Free text. `field` tells it from every other. */
  text: (field: string, usual: string, limit?: number) => string;
  /** A name or an identifier, whose rule allows no markup. */
  word: (usual: string, limit: number) => string;
  email: (localPart: string) => string;
}

export const ORDINARY: Wording = {
  text: (_, usual) => usual,
  word: (usual) => usual,
  email: (localPart) => `${localPart}@example.org`,
};

/** What a page would hold if it took the typed text for HTML. */
export const TYPED_ELEMENT = '[data-typed]';

const LONGEST_DOMAIN = `${'d'.repeat(63)}.${'e'.repeat(63)}.${'f'.repeat(49)}.example.org`;

/** Markup first, and then as long as the field allows, with nowhere to break. `typed` gathers the markup. */
export function awkwardWording(typed = new Set<string>()): Wording {
  return {
    text(field, _, limit = 255) {
      const markup = `"><b/data-typed=${field}>&lt;`;
      typed.add(markup);
      return markup.padEnd(limit, 'm');
    },
    word: (usual, limit) => usual.padEnd(limit, 'm'),
    email: (localPart) => `${localPart.padEnd(64, 'm')}@${LONGEST_DOMAIN}`,
  };
}
