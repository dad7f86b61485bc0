import type { AuthenticationType } from '#model/sign-in/authentication.ts';

type Preference = 'color-mode' | 'deep-link' | 'login-method' | 'login-user-type';

// Browsers that block storage throw. Nothing is remembered there, and nothing else is lost.

export function readPreference(name: Preference): string | null {
  try {
    return localStorage.getItem(`gatehouse.${name}`);
  } catch {
    return null;
  }
}

export function writePreference(name: Preference, value: string): void {
  try {
    localStorage.setItem(`gatehouse.${name}`, value);
  } catch {
    // See above.
  }
}

/** For someone who has just been given a credential: the sign-in page opens on its form. */
export function expectSignInWith(method: AuthenticationType): void {
  writePreference('login-user-type', 'returning');
  writePreference('login-method', method);
}
