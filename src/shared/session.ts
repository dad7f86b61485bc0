import { createContext, use } from 'react';
import type { Session } from '#model/permissions.ts';

type SignedIn = Session & { username: string };

export const SessionContext = createContext<SignedIn | undefined>(undefined);

/** For the screens behind the session guard. */
export function useSession(): SignedIn & { can: (permission: Session['permissions'][number]) => boolean } {
  const session = use(SessionContext);
  if (!session) throw new Error('useSession needs RequireSession above it');
  return { ...session, can: (permission) => session.permissions.includes(permission) };
}
