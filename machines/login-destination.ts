import type { Session } from '#model/accounts/permissions.ts';
import { RENEWAL_PAGE } from '#model/accounts/renewal.ts';
import type { Configuration } from '#model/configuration.ts';
import { SECOND_FACTOR_PAGE } from '#model/sign-in/proofs.ts';
import { DEFAULT_PAGE, safeRedirect, signOnReturn } from '#model/sign-in/redirect.ts';

/** How someone came to the sign-in page. */
export interface Arrival {
  site: Configuration;
  /** The `redirect` parameter, unchecked. */
  redirect: string | null;
  origin: string;
}

export function destinationAfterSignIn({ site, redirect, origin }: Arrival, session: Session): string {
  if (session.permissions.includes('second-factor-due')) return SECOND_FACTOR_PAGE;
  // A single sign-on leads to the renewal itself, and then back to its service.
  const signOn = signOnReturn(redirect, origin, site);
  if (signOn) return signOn;
  if (session.permissions.includes('allow-renewal')) return RENEWAL_PAGE;
  return safeRedirect(redirect, origin, site) ?? (site.wiki_url || DEFAULT_PAGE);
}

/** For someone who was signed in already, perhaps by another tab. A service that sent them here would only do so again. */
export function destinationWithoutSignIn(
  { site, redirect, origin }: Arrival,
  session: Session | undefined,
  detour: string | undefined,
): string {
  if (session?.permissions.includes('second-factor-due')) return SECOND_FACTOR_PAGE;
  if (detour) return detour;
  if (session?.permissions.includes('allow-renewal')) return RENEWAL_PAGE;
  const wanted = safeRedirect(redirect, origin, site);
  return wanted?.startsWith('/') ? wanted : DEFAULT_PAGE;
}
