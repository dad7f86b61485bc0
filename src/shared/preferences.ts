type Preference = 'color-mode' | 'login-method' | 'login-user-type';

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
