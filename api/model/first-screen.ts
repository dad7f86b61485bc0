// What the build, the server and the client agree on about the page that the server sends.

/** Where a visitor who is signed out sees the sign-in screen. */
export const SIGN_IN_PATHS = ['/', '/login'];

/** Ids of the page's elements. */
export const PAGE_IDS = {
  configuration: 'site-configuration',
  firstScreen: 'first-screen',
  firstScreenStyles: 'first-screen-styles',
  returningUser: 'first-screen-returning',
  fonts: 'fonts',
  /** Present if the visitor is signed out, and there is no ended sign-in to tell them of. */
  signedOut: 'signed-out',
} as const;

/** The family name of the part of Inter that the sign-in page carries. */
export const CARRIED_FONT = 'Inter Subset';

/** Where the build leaves that part as a file, for the single sign-on pages, which the server draws. */
export const CARRIED_FONT_PATH = '/static/inter-subset.woff2';

/** Marks that the build leaves in a page, for the server to fill. */
export const SLOTS = {
  nonce: '__CSP_NONCE__',
  brand: '__BRAND__',
  logo: '__LOGO__',
  agreement: '__AGREEMENT__',
  wiki: '__WIKI__',
  /** The configuration, the site's stylesheet, and the mark of a visitor who is signed out. */
  siteHead: '<!--site-head-->',
} as const;

/** What changes the first screen's elements, and not only their text. */
export interface FirstScreenShape {
  hasAgreement: boolean;
  hasLogo: boolean;
  hasWiki: boolean;
}

/** The build writes a page for each shape, beside index.html. */
export function firstScreenFile({ hasAgreement, hasLogo, hasWiki }: FirstScreenShape): string {
  const parts = ['sign-in', hasAgreement && 'agreement', hasLogo && 'logo', hasWiki && 'wiki'];
  return `${parts.filter(Boolean).join('-')}.html`;
}
