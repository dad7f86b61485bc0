import { useEffect } from 'react';

/** Has the browser ask before a reload or a closed tab loses what cannot be shown again. */
export function useLeavingWarning(isAtRisk: boolean): void {
  useEffect(() => {
    if (!isAtRisk) return undefined;
    const askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener('beforeunload', askFirst);
    return () => window.removeEventListener('beforeunload', askFirst);
  }, [isAtRisk]);
}
