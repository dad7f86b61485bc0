import { type ReactElement, useEffect } from 'react';
import { PasskeyButton, useArePasskeysHere } from '#shared/proof/passkey-button.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import type { Login } from './use-login.ts';

/** Autofill loads at the first of these: in time for the username field, but not for a page that no one uses. */
function firstSignOfUse(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    for (const type of ['pointermove', 'keydown', 'focusin'])
      addEventListener(type, resolve, { signal, once: true });
  });
}

/** The button, and autofill while the form waits. A browser runs only one of the two at a time. */
export function PasskeySignIn({ state, send }: Pick<Login, 'state' | 'send'>): ReactElement {
  const { call } = useCalls();
  const isPrompting = state.matches({ signIn: 'passkey' });
  const offersAutofill = useArePasskeysHere() && !isPrompting;
  useEffect(() => {
    if (!offersAutofill) return undefined;
    const offer = new AbortController();
    firstSignOfUse(offer.signal)
      .then(async () => (await import('./factor-calls.ts')).autofillPasskey(call, offer.signal))
      .then((passkey) => passkey && send({ type: 'usePasskey', passkey }))
      // No one asked for autofill, so its failure is no news. The button says what is wrong.
      .catch(() => undefined);
    return () => offer.abort();
  }, [offersAutofill, call, send]);

  return (
    <PasskeyButton
      variant="outline"
      mt="-2"
      loading={isPrompting}
      onClick={() => send({ type: 'usePasskey' })}
    >
      Use a passkey
    </PasskeyButton>
  );
}
