import DOMPurify from 'dompurify';

const STRUCTURE =
  'p div span br hr pre code blockquote b strong i em u s sub sup small h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table caption thead tbody tfoot tr th td a img';

/**
 * Merely parsing these is reported as a breach of the page's policy, even in a document that is never shown.
 * An attribute is spoilt by writing its first letter as an entity, which leaves the same word in text as it was.
 * This only keeps the browser quiet: safety is the sanitiser's job, and the frame's.
 */
function withoutReportables(html: string): string {
  return html
    .replaceAll(/<(\/?)(?:style|script)(?=[\s/>])/gi, '<$1noframes')
    .replaceAll(/<(?:base|link|meta)(?=[\s/>])/gi, '<wbr')
    .replaceAll(/s(?=tyle\s*=)|\bo(?=n[a-z]{1,40}\s*=)/gi, (letter) => `&#${letter.codePointAt(0)};`);
}

/** Leaves text and its structure. Links and images become words, so a moderator sees where they lead. */
export function sanitise(html: string): string {
  const allowed = { ALLOWED_TAGS: STRUCTURE.split(' '), ALLOW_DATA_ATTR: false, ALLOW_ARIA_ATTR: false };
  const body = DOMPurify.sanitize(withoutReportables(html), {
    ...allowed,
    ALLOWED_ATTR: ['href', 'alt', 'colspan', 'rowspan'],
    RETURN_DOM_FRAGMENT: true,
  });
  if (!body) return '';
  for (const image of body.querySelectorAll('img'))
    image.replaceWith(image.alt ? `[image: ${image.alt}]` : '[image]');
  for (const link of body.querySelectorAll('a')) {
    const target = link.getAttribute('href');
    if (target && target !== link.textContent) link.append(` <${target}>`);
  }
  // Last, so that nothing is changed after it has been judged.
  return DOMPurify.sanitize(body, {
    ...allowed,
    FORBID_TAGS: ['a', 'img'],
    ALLOWED_ATTR: ['colspan', 'rowspan'],
  });
}
