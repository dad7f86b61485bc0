import { useEffect } from 'react';

const PLACES = 'tr, section, main';

/** The row, the sections and the screen that hold `element`, the innermost first. */
function placesAround(element: HTMLElement): HTMLElement[] {
  const place = element.parentElement?.closest<HTMLElement>(PLACES);
  return place ? [place, ...placesAround(place)] : [];
}

/**
 * A button can go with what it acted on, such as a revoked key's row. The browser then drops the focus, and a screen
 * reader loses its place. This moves the focus to the nearest part of the screen that is left.
 */
export function useKeptFocus(): void {
  useEffect(() => {
    let last: { element: HTMLElement; places: HTMLElement[] } | undefined;
    // A dialog is outside the screen, so the button that opened it stays the last.
    const remember = ({ target }: FocusEvent): void => {
      if (target instanceof HTMLElement && target.closest('main'))
        last = { element: target, places: placesAround(target) };
    };
    const observer = new MutationObserver(() => {
      if (!last || last.element.isConnected || document.activeElement !== document.body) return;
      const place = last.places.find(({ isConnected }) => isConnected);
      place?.setAttribute('tabindex', '-1');
      place?.focus({ preventScroll: true });
    });
    document.addEventListener('focusin', remember);
    observer.observe(document.body, { subtree: true, childList: true });
    return () => {
      document.removeEventListener('focusin', remember);
      observer.disconnect();
    };
  }, []);
}
