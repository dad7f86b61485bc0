import { PAGE_IDS } from '#model/first-screen.ts';

/** A screen has finished loading when it has a heading and no loading skeleton. */
function hasFinishedLoading(root: HTMLElement): boolean {
  return root.querySelector('h1') !== null && root.querySelector('output') === null;
}

/**
 * Keeps `root` out of the page until the client has a whole screen in it, and then puts it in the place of the
 * one that the server sent, so that no skeleton comes between the two.
 */
export function takeOverWhenReady(root: HTMLElement): void {
  const firstScreen = document.getElementById(PAGE_IDS.firstScreen);
  if (!firstScreen) return;
  root.remove();
  const observer = new MutationObserver(() => {
    if (!hasFinishedLoading(root)) return;
    observer.disconnect();
    firstScreen.replaceWith(root);
    document.getElementById(PAGE_IDS.firstScreenStyles)?.remove();
    [...root.querySelectorAll('button')]
      .find((button) => button.textContent === firstScreen.dataset.pressed)
      ?.click();
  });
  observer.observe(root, { childList: true, subtree: true });
}

/** Switches to the whole font. The first screen carries only a part of it. */
export function restoreFonts(): void {
  document.getElementById(PAGE_IDS.fonts)?.removeAttribute('media');
}
