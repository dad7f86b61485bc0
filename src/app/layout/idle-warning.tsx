import { Button } from '@chakra-ui/react';
import { type ReactElement, useEffect, useState } from 'react';
import { signInsApi } from '#client/sign-ins.ts';
import { LONGEST_WARNING_SECONDS, type TimeLeft } from '#model/sign-in/sign-ins.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { Dialog } from '#ui/dialog.tsx';

const WAIT_SECONDS = { least: 10, most: 300 };
const { getTimeLeft, staySignedIn } = signInsApi.endpoints;

/**
 * Warns before an idle sign-in ends. Only the server knows the time left, as another tab may be in use. Once the
 * sign-in has ended, the server's refusal leads to the sign-in screen. Other failures are ignored until the next try.
 */
export function IdleWarning(): ReactElement | null {
  const { call } = useCalls();
  const [left, setLeft] = useState<TimeLeft>();
  const [knowsOfLimit, setKnowsOfLimit] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isMounted = true;
    const askIn = (seconds: number): void => {
      clearTimeout(timer);
      if (isMounted)
        timer = setTimeout(ask, Math.min(Math.max(seconds, WAIT_SECONDS.least), WAIT_SECONDS.most) * 1000);
    };
    const ask = (): void =>
      void call(getTimeLeft, undefined).then(
        (answer) => {
          setLeft(answer);
          // Activity can only delay the end of the sign-in, so there is no need to ask again until the warning could
          // be due.
          askIn(answer.seconds_left - LONGEST_WARNING_SECONDS);
        },
        () => askIn(0),
      );
    ask();
    // Timers stall in a tab that is out of sight.
    document.addEventListener('visibilitychange', ask);
    return () => {
      isMounted = false;
      clearTimeout(timer);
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
