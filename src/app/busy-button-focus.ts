/** A button is disabled while its call is out, and the browser then drops its focus. This gives it back. */
export function restoreFocusToBusyButtons(): void {
  let last: EventTarget | null = null;
  document.addEventListener('focusin', ({ target }) => (last = target));
  new MutationObserver((changes) => {
    const isLost = document.activeElement === document.body;
    if (isLost && last instanceof HTMLElement && changes.some(({ target }) => target === last)) last.focus();
  }).observe(document.body, { subtree: true, attributeFilter: ['disabled'] });
}
