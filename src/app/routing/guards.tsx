import { Box } from '@chakra-ui/react';
import { type ReactElement, Suspense, useEffect, useState } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router';
import { useDraftStorage } from '#app/draft-storage.ts';
import { CrashBoundary } from '#app/layout/crash-boundary.tsx';
import { FreshProofOnDemand } from '#app/layout/fresh-proof-on-demand.tsx';
import { sessionsApi } from '#client/sessions.ts';
import type { Permission } from '#model/accounts/permissions.ts';
import { RENEWAL_PAGE } from '#model/accounts/renewal.ts';
import type { RequestKind } from '#model/requests/request-kinds.ts';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import { SECOND_FACTOR_PAGE } from '#model/sign-in/proofs.ts';
import { DEFAULT_PAGE, loginPath } from '#model/sign-in/redirect.ts';
import { rememberDeepLink } from '#shared/sign-in/deep-link.ts';
import { mayOpenQueue, SessionContext, useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { TurnAway } from '#shared/turn-away.ts';
import { DraftStorageContext } from '#ui/forms/kept-draft.tsx';
import { Loading } from '#ui/loading.tsx';
import { lazyScreen } from './lazy-screen.ts';

const IdleWarning = lazyScreen(() => import('#app/layout/idle-warning.tsx'), 'IdleWarning');

const AccountChangeNotice = lazyScreen(
  () => import('#app/layout/account-change-notice.tsx'),
  'AccountChangeNotice',
);

const waiting = (
  <Box maxW="3xl" mx="auto" p="8" pt="24">
    <Loading />
  </Box>
);

/** Leads to a page that the person must pass first, and remembers where they were going. */
function Detour({ to, from }: { to: string; from: string }): ReactElement {
  useEffect(() => rememberDeepLink(from), [from]);
  return <Navigate to={to} replace />;
}

/** Guards only steer people to the right screen. The server decides what they may see and do. */
export function RequireSession(): ReactElement {
  const { key, pathname, search, hash } = useLocation();
  const { data: session, isError, refetch } = sessionsApi.useGetSessionQuery();
  // Roles change and sign-ins expire, so the session is read again on each navigation.
  useEffect(() => void refetch(), [key, refetch]);
  const storage = useDraftStorage(session?.username);
  const [knownAs, setKnownAs] = useState<string>();
  if (knownAs === undefined && session?.username) setKnownAs(session.username);

  const here = pathname + search + hash;
  if (!session) {
    return isError ? (
      <Navigate to={`/not-authorized?${new URLSearchParams({ redirect: here }).toString()}`} replace />
    ) : (
      waiting
    );
  }
  if (session.username === undefined) return <Navigate to={loginPath(here)} replace />;
  // That page stays open once the factor is there, as it still has the recovery codes to show.
  if (pathname !== SECOND_FACTOR_PAGE) {
    if (session.permissions.includes('second-factor-due'))
      return <Detour to={SECOND_FACTOR_PAGE} from={here} />;
    if (session.permissions.includes('allow-renewal') && pathname !== RENEWAL_PAGE)
      return <Detour to={RENEWAL_PAGE} from={here} />;
  }
  return (
    <SessionContext key={session.username} value={{ ...session, username: session.username }}>
      {/* Outside the drafts, as what is typed into it must never be kept. */}
      <CrashBoundary>
        <FreshProofOnDemand />
      </CrashBoundary>
      <DraftStorageContext value={storage}>
        <CrashBoundary>
          <Suspense fallback={waiting}>
            <IdleWarning />
            {knownAs && knownAs !== session.username && (
              <AccountChangeNotice
                before={knownAs}
                now={session.username}
                onClose={() => setKnownAs(session.username)}
              />
            )}
            <Outlet />
          </Suspense>
        </CrashBoundary>
      </DraftStorageContext>
    </SessionContext>
  );
}

export function RequirePermission({ name }: { name: Permission }): ReactElement {
  return useSession().can(name) ? <Outlet /> : <TurnAway to={DEFAULT_PAGE} />;
}

export function RequireMethod({ name }: { name: AuthenticationType }): ReactElement {
  return useSite().supportedAuthentications[name] ? <Outlet /> : <Navigate to="/login" replace />;
}

export function RequireQueue({ kind, screen }: { kind: RequestKind; screen: 'list' | 'view' }): ReactElement {
  return mayOpenQueue(useSession(), kind, screen) ? <Outlet /> : <TurnAway to={DEFAULT_PAGE} />;
}
