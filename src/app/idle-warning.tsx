import { Button } from '@chakra-ui/react';
import { type ReactElement, useEffect, useState } from 'react';
import { signInsApi } from '#client/sign-ins.ts';
import type { TimeLeft } from '#model/sign-ins.ts';
import { useCalls } from '#shared/use-calls.ts';
import { Dialog } from '#ui/dialog.tsx';

const ASK_EVERY_MS = 15_000;
const { getTimeLeft, staySignedIn } = signInsApi.endpoints;

/**
 * The server is asked, because another tab may be in use. Once the sign-in has ended, its refusal takes
 * the person to the sign-in screen. Any other failure is left to the next try.
 */
export function IdleWarning(): ReactElement | null {
  const { call } = useCalls();
  const [left, setLeft] = useState<TimeLeft>();
  const [knowsOfLimit, setKnowsOfLimit] = useState(false);
  useEffect(() => {
    const ask = (): void => void call(getTimeLeft, undefined).then(setLeft, () => undefined);
    const timer = setInterval(ask, ASK_EVERY_MS);
    // Timers stall in a tab that is out of sight.
    document.addEventListener('visibilitychange', ask);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', ask);
    };
  }, [call]);

  if (!left?.is_ending || knowsOfLimit) return null;
  const when = left.seconds_left > 60 ? 'within two minutes' : 'within a minute';
  if (!left.can_extend) {
    return (
      <Dialog role="alertdialog" title="Your sign-in is about to end" onClose={() => setKnowsOfLimit(true)}>
        It reaches the site's time limit {when}, and cannot be extended. You can sign in again straight away.
      </Dialog>
    );
  }
  const stay = (): void => {
    setLeft(undefined);
    void call(staySignedIn, undefined).then(setLeft, () => undefined);
  };
  return (
    <Dialog
      role="alertdialog"
      title="Are you still there?"
      onClose={stay}
      buttons={<Button onClick={stay}>Stay Signed In</Button>}
    >
      You have been idle for a while, and will be signed out {when}.
    </Dialog>
  );
}
