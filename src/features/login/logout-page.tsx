import { Button } from '@chakra-ui/react';
import { LogOut } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { useDispatch } from 'react-redux';
import { Navigate, useLocation, useNavigate, useNavigationType } from 'react-router';
import { api } from '#client/api.ts';
import { sessionsApi } from '#client/sessions.ts';
import { type Failure, toFailure } from '#model/failure.ts';
import { DEFAULT_PAGE } from '#model/sign-in/redirect.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { rememberDeepLink } from '#shared/sign-in/deep-link.ts';
import { useSite } from '#shared/site/site.ts';
import { emptyTab } from '#shared/storage/tab-storage.ts';
import { ButtonLink } from '#ui/links.tsx';
import { Loading } from '#ui/loading.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Outcome } from '#ui/outcome.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { Sheet } from '#ui/surface.tsx';

const waiting = (
  <Sheet>
    <Loading />
  </Sheet>
);

/** Marks the history entry whose sign-out is done, so that Back or a reload does not end a later sign-in. */
const DONE = 'signed out';

function SigningOut(): ReactElement {
  const dispatch = useDispatch();
  const navigate = useNavigate();
  const { call } = useCalls();
  // Kept here because signing out empties the cache, and the mutation's state with it.
  const [failure, setFailure] = useState<Failure>();
  useEffect(() => {
    if (failure) return;
    rememberDeepLink(null);
    emptyTab();
    void call(sessionsApi.endpoints.signOut, undefined)
      .finally(() => dispatch(api.util.resetApiState()))
      .then(
        () => navigate('/logout', { replace: true, state: DONE }),
        (error: unknown) => setFailure(toFailure(error)),
      );
  }, [failure, call, dispatch, navigate]);

  if (!failure) return waiting;
  // A failed sign-out must never look like a successful one, as the person may walk away.
  return (
    <SheetPage title="You are still signed in">
      <FailureNotice failure={failure} />
      <Button onClick={() => setFailure(undefined)}>Try again</Button>
    </SheetPage>
  );
}

function SignedOut(): ReactElement {
  const { data: session, isFetching } = sessionsApi.useGetSessionQuery();
  const isVisitor = session !== undefined && session.username === undefined;
  if (isFetching && !isVisitor) return waiting;
  if (session?.username) return <Navigate to={DEFAULT_PAGE} replace />;
  return (
    <Outcome
      icon={LogOut}
      tone="brand"
      title="Logged Out"
      action={<ButtonLink to="/login">Log in again</ButtonLink>}
    >
      You have been logged out.
    </Outcome>
  );
}

function Asking({ onAgree }: { onAgree: () => void }): ReactElement {
  const { data: session, isLoading } = sessionsApi.useGetSessionQuery();
  if (isLoading) return waiting;
  if (session && !session.username) return <Navigate to="/logout" replace state={DONE} />;
  const choices = (
    <>
      <Button onClick={onAgree}>Log out</Button>
      <ButtonLink to={DEFAULT_PAGE} variant="ghost">
        Stay signed in
      </ButtonLink>
    </>
  );
  return (
    <Outcome icon={LogOut} tone="brand" title="Log Out?" action={choices}>
      This ends your sign-in in this browser.
    </Outcome>
  );
}

export function LogoutPage(): ReactElement {
  const isDone = useLocation().state === DONE;
  const { is_hardened } = useSite();
  // Another site can link here, so a hardened one asks unless its own Logout was pressed.
  const isFromOwnLink = useNavigationType() === 'PUSH';
  const [hasAgreed, setAgreed] = useState(false);
  if (isDone) return <SignedOut />;
  return !is_hardened || isFromOwnLink || hasAgreed ? (
    <SigningOut />
  ) : (
    <Asking onAgree={() => setAgreed(true)} />
  );
}
