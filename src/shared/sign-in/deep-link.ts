// The address that someone was on the way to when they had to sign in. It is kept for the whole browser, because the
// mail that resets a credential opens a new tab.
import { type NavigateFunction, useLocation } from 'react-router';
import { SIGN_IN_PATHS } from '#model/first-screen.ts';
import { loginPath } from '#model/sign-in/redirect.ts';
import { readPreference, writePreference } from '#shared/storage/preferences.ts';

const KEPT_MS = 3_600_000;

/** Null forgets it. */
export function rememberDeepLink(address: string | null): void {
  writePreference('deep-link', address ? `${Date.now()} ${address}` : '');
}

/** Unchecked, like the `redirect` parameter that it came from. */
export function rememberedDeepLink(): string | null {
  const [time, ...address] = readPreference('deep-link')?.split(' ') ?? [];
  return Date.now() - Number(time) < KEPT_MS ? address.join(' ') : null;
}

/** Where every link to the sign-in page leads. */
export function useLoginPath(): string {
  const { pathname, search, hash } = useLocation();
  if (SIGN_IN_PATHS.includes(pathname)) return `/login${search}${hash}`;
  return loginPath(new URLSearchParams(search).get('redirect') ?? rememberedDeepLink());
}

/** Goes on to what `safeRedirect` allowed: a screen's path, or a service's whole URL. */
export function goOnTo(destination: string, navigate: NavigateFunction): void {
  if (destination.startsWith('/')) void navigate(destination, { replace: true });
  else window.location.assign(destination);
}
