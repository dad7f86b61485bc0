import { expect, type Locator, type Page } from '@playwright/test';

const MOST_TABS = 60;

/** Runs in the page. Screen readers speak an alert that appears, and a change within a live region that was there. */
function recordAnnouncements() {
  const spoken: string[] = [];
  Object.assign(window, { spoken });
  new MutationObserver((changes) => {
    for (const { target, addedNodes, type } of changes) {
      const parent = target instanceof Element ? target : target.parentElement;
      const region = parent?.closest('[aria-live]:not([aria-live=off]), [role=status], [role=alert], output');
      if (region && (type === 'characterData' || addedNodes.length > 0)) spoken.push(region.textContent);
      for (const node of addedNodes) {
        if (!(node instanceof Element)) continue;
        const alert = node.matches('[role=alert]') ? node : node.querySelector('[role=alert]');
        if (alert) spoken.push(alert.textContent);
      }
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/** Runs in the page. A hidden checkbox or radio button shows its focus on the mark beside it. */
function showsFocus(element: Element) {
  return [element, element.nextElementSibling].some((part) => {
    const { outlineStyle, outlineWidth } = getComputedStyle(part ?? element);
    return outlineStyle !== 'none' && outlineWidth !== '0px';
  });
}

/** Someone who has a keyboard and a screen reader, and no pointer. */
export async function atKeyboard(page: Page) {
  await page.addInitScript(recordAnnouncements);

  async function tabTo(target: Locator) {
    const element = await target.elementHandle();
    const name = String(target);
    for (let tabs = 0; !(await element?.evaluate((node) => node === document.activeElement)); tabs++) {
      if (tabs === MOST_TABS) throw new Error(`The Tab key does not reach ${name}`);
      await page.keyboard.press('Tab');
    }
    expect(await target.evaluate(showsFocus), `${name} shows its focus`).toBe(true);
  }

  async function operate(target: Locator, key = 'Enter') {
    await tabTo(target);
    await page.keyboard.press(key);
  }

  return {
    page,
    tabTo,
    operate,
    follow: (name: string | RegExp) => operate(page.getByRole('link', { name, exact: true })),
    press: (name: string) => operate(page.getByRole('button', { name, exact: true })),
    async type(fields: Record<string, string>) {
      for (const [label, value] of Object.entries(fields)) {
        // Tabbing to a field selects what it holds.
        await tabTo(page.getByLabel(label, { exact: true }));
        await page.keyboard.insertText(value);
      }
    },
    /** The title names the screen, and the focus is in it: not lost, and not left on the link that led here. */
    async expectScreen(title: string) {
      await expect(page).toHaveTitle(`${title} · Gatehouse Website`);
      await expect(page.locator('main:focus-within')).toBeVisible();
    },
    expectSpoken: (text: string) =>
      expect.poll(() => page.evaluate<string>('spoken.join("\\n")')).toContain(text),
  };
}

export type Keyboard = Awaited<ReturnType<typeof atKeyboard>>;
