import type { Page } from '@playwright/test';

/** The innermost boxes whose content is wider than they are, be it the page, a panel, a cell or a dialog. */
export function overflowingBoxes(page: Page) {
  return page.evaluate(() => {
    const spilling = [
      ...document.querySelectorAll('html, body *:not(input, textarea, select, svg *)'),
    ].filter(
      (box) =>
        box.scrollWidth > box.clientWidth + 1 &&
        box.checkVisibility() &&
        // What is only read out is clipped, and text that ends in an ellipsis is cut short on purpose.
        getComputedStyle(box).clip === 'auto' &&
        getComputedStyle(box).textOverflow !== 'ellipsis',
    );
    return spilling
      .filter((box) => !spilling.some((inner) => inner !== box && box.contains(inner)))
      .map(
        (box) =>
          `<${box.localName}> by ${box.scrollWidth - box.clientWidth}px: ${box.textContent.slice(0, 60)}`,
      );
  });
}
