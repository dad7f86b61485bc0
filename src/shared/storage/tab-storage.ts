// What a tab keeps through Back, Forward and a reload. Browsers that block storage throw: it is lost there, and nothing else.

const NAMES = ['application', 'drafts'] as const;
type Name = (typeof NAMES)[number];

export function readFromTab(name: Name): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(`gatehouse.${name}`) ?? 'null');
  } catch {
    return null;
  }
}

/** Undefined removes it. */
export function keepInTab(name: Name, value: object | undefined): void {
  try {
    if (value) sessionStorage.setItem(`gatehouse.${name}`, JSON.stringify(value));
    else sessionStorage.removeItem(`gatehouse.${name}`);
  } catch {
    // See above.
  }
}

export function emptyTab(): void {
  for (const name of NAMES) keepInTab(name, undefined);
}
