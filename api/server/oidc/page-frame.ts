import type { IncomingMessage } from 'node:http';
import type { Configuration } from '#model/configuration.ts';
import { CARRIED_FONT, CARRIED_FONT_PATH } from '#model/first-screen.ts';
import { PALETTE } from '#model/palette.ts';
import { escapeHtml } from '#server/base/text/escape-html.ts';
import { visitOf } from './visit.ts';

export interface PageContext {
  req: IncomingMessage;
  status: number;
  type: string;
  body: unknown;
}

/** A site's stylesheet sets the same variables here as in the client. */
const shade = (name: keyof typeof PALETTE, step: number): string =>
  `var(--gatehouse-colors-${name}-${step}, ${PALETTE[name][step]?.value})`;

const STYLES = `
  @font-face { font-family: "${CARRIED_FONT}"; src: url(${CARRIED_FONT_PATH}); font-weight: 400 700; font-display: fallback }
  :root { color-scheme: light; --page: ${shade('gray', 50)}; --panel: #fff; --text: ${shade('gray', 900)}; --muted: ${shade('gray', 600)};
    --line: ${shade('gray', 200)}; --edge: ${shade('gray', 300)}; --field: ${shade('gray', 400)}; --link: ${shade('brand', 600)};
    --alert: #fee2e2; --alert-text: #991919 }
  :root.dark { color-scheme: dark; --page: ${shade('gray', 950)}; --panel: ${shade('gray', 900)}; --text: ${shade('gray', 50)}; --muted: ${shade('gray', 400)};
    --line: ${shade('gray', 800)}; --edge: ${shade('gray', 700)}; --field: ${shade('gray', 600)}; --link: ${shade('brand', 300)};
    --alert: #300c0c; --alert-text: #fca5a5 }
  * { box-sizing: border-box; overflow-wrap: anywhere }
  :focus-visible { outline: 2px solid ${shade('brand', 500)}; outline-offset: 2px }
  body { margin: 0; background: var(--page); color: var(--text); font: 0.875rem/1.5 "${CARRIED_FONT}", system-ui, sans-serif }
  header { display: flex; gap: 10px; align-items: center; min-height: 56px; padding: 0 clamp(12px, 3vw, 24px); background: var(--panel);
    border-bottom: 1px solid var(--line); font-size: 1rem; font-weight: 600 }
  header img, header svg { flex: none; height: 28px; max-width: 96px; object-fit: contain }
  main { width: min(32rem, 100% - 32px); margin: clamp(24px, 6vw, 48px) auto; padding: clamp(20px, 4vw, 32px); background: var(--panel);
    border: 1px solid var(--line); border-radius: 12px }
  h1 { margin: 0 0 6px; font-size: 1.25rem; font-weight: 600 }
  p { margin: 0 0 20px; color: var(--muted) }
  p:last-child { margin-bottom: 0 }
  a { color: var(--link) }
  samp, .code, [role=alert] { display: block; margin-top: 12px; padding: 12px; border-radius: 6px; background: var(--page); color: var(--text) }
  samp { font-size: 0.75rem }
  [role=alert] { background: var(--alert); color: var(--alert-text) }
  label { display: block; font-weight: 500 }
  input, .code { width: 100%; font: 600 1.4rem ui-monospace, monospace; letter-spacing: .1em; text-align: center; text-transform: uppercase }
  input { margin: 6px 0 12px; padding: 10px; border: 1px solid var(--field); border-radius: 6px; background: none; color: inherit }
  button, .button { display: block; width: 100%; margin-top: 12px; padding: 9px 16px; border: 1px solid var(--edge); border-radius: 6px;
    background: none; color: inherit; font: inherit; font-weight: 500; text-align: center; text-decoration: none; cursor: pointer }
  button:hover, .button:hover { background: var(--page) }
  .main.main { border-color: transparent; background: ${shade('brand', 600)}; color: #fff }
  .main.main:hover { background: ${shade('brand', 700)} }`;

/** As the client does: the system's mode, until the person has chosen one. */
const COLOR_MODE = `let dark = matchMedia('(prefers-color-scheme: dark)').matches;
  try { const chosen = localStorage.getItem('gatehouse.color-mode'); if (chosen) dark = chosen === 'dark' } catch {}
  document.documentElement.classList.toggle('dark', dark)`;

const DEFAULT_LOGO = `<svg aria-hidden="true" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="${PALETTE.brand[600]?.value}"/><path fill="#fff" d="M7 7h4v3h3V7h4v3h3V7h4v18h-5.5v-5.5a3.5 3.5 0 0 0-7 0V25H7z"/></svg>`;

const assetPath = (name: string): string => escapeHtml(`/assets/${encodeURIComponent(name)}`);

/** No `form-action`: it would also stop the redirect to the service that follows a form. */
export function framePolicy(nonce: string): string {
  return `default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'; img-src 'self' data:; font-src 'self'; base-uri 'none'; frame-ancestors 'none'`;
}

/** A page with `content` in the portal's top bar and sheet. */
export function framed(site: Configuration, pageNonce: string, title: string, content: string): string {
  const { brand, login_logo_filename: logo, css_theme: theme } = site;
  const nonce = `nonce="${pageNonce}"`;
  const siteName = escapeHtml(`${brand} Website`);
  return `<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${escapeHtml(title)} · ${siteName}</title>
<link rel="icon" href="data:,"><script ${nonce}>${COLOR_MODE}</script><style ${nonce}>${STYLES}</style>
${theme && `<link rel="stylesheet" ${nonce} href="${assetPath(`${theme}.css`)}">`}</head>
<body><header>${logo ? `<img alt="" src="${assetPath(logo)}">` : DEFAULT_LOGO}${siteName}</header>
<main><h1>${escapeHtml(title)}</h1>${content}</main></body></html>`;
}

export function show(ctx: PageContext, site: Configuration, title: string, content: string): void {
  ctx.type = 'html';
  ctx.body = framed(site, visitOf(ctx).nonce, title, content);
}
