import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Configuration } from '#model/configuration.ts';
import { firstScreenFile, PAGE_IDS, SLOTS } from '#model/first-screen.ts';
import { escapeHtml } from '#server/base/text/escape-html.ts';
import { perCatalogue } from '#server/core/live-catalogue.ts';

const ANY_SLOT = new RegExp(Object.values(SLOTS).join('|'), 'g');

/** An address in a stylesheet is relative to the stylesheet, so one that has any cannot move into the page. */
const NAMES_A_FILE = /url\(|image-set\(|@import/i;

interface PageOrder {
  nonce: string;
  withFirstScreen: boolean;
  /** Saves the client from asking, which takes three round trips. */
  isSignedOut: boolean;
}

/** The page for one response. */
export type ClientPage = (order: PageOrder) => Promise<string>;

/** Fills the built pages with a site's own text. Its files are read each time, so an edit needs no restart. */
export async function loadClientPage(
  clientDir: string,
  assetsDir: string,
  site: Configuration,
): Promise<ClientPage> {
  const shape = {
    hasAgreement: site.show_login_agreement,
    hasLogo: site.login_logo_filename !== '',
    hasWiki: site.wiki_url !== '',
  };
  const emptyPage = await readFile(join(clientDir, 'index.html'), 'utf8');
  // The client works without a first screen.
  const signInPage = await readFile(join(clientDir, firstScreenFile(shape)), 'utf8').catch(() => emptyPage);
  const configuration = perCatalogue(site, () => {
    const json = JSON.stringify(site).replaceAll('<', String.raw`\u003c`);
    return `<script type="application/json" id="${PAGE_IDS.configuration}">${json}</script>`;
  });

  // Decoded as a browser would, which drops a byte-order mark.
  const readAsset = (name: string): Promise<string | undefined> =>
    readFile(join(assetsDir, name)).then(
      (bytes) => new TextDecoder().decode(bytes),
      () => undefined,
    );

  async function theme(nonce: string, inline: boolean): Promise<string> {
    if (!site.css_theme) return '';
    const name = `${site.css_theme}.css`;
    const css = inline ? await readAsset(name) : undefined;
    return css === undefined || NAMES_A_FILE.test(css)
      ? `<link rel="stylesheet" href="/assets/${escapeHtml(encodeURIComponent(name))}">`
      : `<style nonce="${nonce}">${css.replaceAll('</', String.raw`<\/`)}</style>`;
  }

  return async ({ nonce, withFirstScreen, isSignedOut }) => {
    const agreement =
      withFirstScreen && shape.hasAgreement ? await readAsset(site.login_agreement_filename) : '';
    // Where the agreement cannot be read, the client says so.
    const isDrawn = withFirstScreen && agreement !== undefined;
    const signedOut = isDrawn && isSignedOut ? `<meta id="${PAGE_IDS.signedOut}">` : '';
    const values: Record<string, string> = {
      [SLOTS.nonce]: nonce,
      [SLOTS.brand]: escapeHtml(site.brand),
      [SLOTS.logo]: escapeHtml(encodeURIComponent(site.login_logo_filename)),
      [SLOTS.agreement]: escapeHtml(agreement?.trim() ?? ''),
      [SLOTS.wiki]: escapeHtml(site.wiki_url),
      [SLOTS.siteHead]: configuration() + signedOut + (await theme(nonce, isDrawn)),
    };
    // In one pass, so that a site's text is never searched for slots.
    return (isDrawn ? signInPage : emptyPage).replaceAll(ANY_SLOT, (slot) => values[slot] ?? slot);
  };
}
