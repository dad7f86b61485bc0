/** Swaps each text for `<font>` elements as a browser's page translation does, and keeps the words. It needs no import. */
function translatePage() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts: Node[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const parent = text.parentElement;
    if (!text.nodeValue?.trim() || !parent || parent.closest('font, script, style, textarea, option, svg'))
      continue;
    const font = document.createElement('font');
    font.appendChild(document.createElement('font')).textContent = text.nodeValue;
    parent.replaceChild(font, text);
  }
}

/** For `addInitScript`: translates whatever the page draws, as soon as it is drawn. */
export const KEEP_TRANSLATING = `new MutationObserver(() => document.body && (${translatePage.toString()})())
  .observe(document, { childList: true, subtree: true })`;
