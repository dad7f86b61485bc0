/** A browser takes the focus from a button that is disabled during its call. This gives the focus back afterwards. */
export function restoreFocusToBusyButtons(): void {
  let last: HTMLElement | undefined;
  let lastOutsideDialog: HTMLElement | undefined;
  document.addEventListener('focusin', ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    last = target;
    if (!target.closest('[aria-modal]')) lastOutsideDialog = target;
  });
  new MutationObserver((changes) => {
    // A dialog that has closed could not give the focus back to its button while that was disabled.
    const button = last?.isConnected ? last : lastOutsideDialog;
    const isLost = document.activeElement === document.body;
    if (isLost && changes.some(({ target }) => target === button)) button?.focus();
  }).observe(document.body, { subtree: true, attributeFilter: ['disabled'] });
}
