import { useMemo, useRef, useState } from 'react';
import { siteApi } from '#client/site.ts';
import type { Failure } from '#model/failure.ts';
import { useCalls } from '#shared/use-calls.ts';
import { solve } from './solve.ts';

export const CHALLENGE_UNAVAILABLE = 'There was an error loading the security challenge.';

/** The server allows 30 minutes, which a long form can outlast. */
const FRESH_FOR_MS = 20 * 60_000;

export interface BotChallenge {
  status: 'solving' | 'solved' | 'unavailable' | 'off';
  /** Starts on a challenge, unless one is in hand. */
  prepare: () => void;
  /** Makes a call with a solution, waiting for it if need be. A solution is good once, so a failure starts the next. */
  spend: <Result>(send: (botChallengeResponse: string) => Promise<Result>) => Promise<Result>;
}

export function useBotChallenge(): BotChallenge {
  const { call } = useCalls();
  const [status, setStatus] = useState<BotChallenge['status']>('solving');
  const inHand = useRef<{ since: number; response: Promise<string | undefined> }>(undefined);

  const actions = useMemo(() => {
    const load = async (): Promise<string | undefined> => {
      setStatus((last) => (last === 'off' ? last : 'solving'));
      try {
        const { ok: challenge } = await call(siteApi.endpoints.getBotChallenge, undefined);
        const response = challenge ? await solve(challenge) : '';
        setStatus(challenge ? 'solved' : 'off');
        return response;
      } catch {
        inHand.current = undefined;
        setStatus('unavailable');
        return undefined;
      }
    };
    const fresh = (): Promise<string | undefined> => {
      if (!inHand.current || Date.now() - inHand.current.since > FRESH_FOR_MS) {
        inHand.current = { since: Date.now(), response: load() };
      }
      return inHand.current.response;
    };
    const spend: BotChallenge['spend'] = async (send) => {
      const response = await fresh();
      inHand.current = undefined;
      if (response === undefined) {
        throw {
          message: CHALLENGE_UNAVAILABLE,
          fields: { botChallengeResponse: CHALLENGE_UNAVAILABLE },
        } satisfies Failure;
      }
      return send(response).catch((failure: unknown) => {
        void fresh();
        throw failure;
      });
    };
    return { prepare: () => void fresh(), spend };
  }, [call]);

  return { status, ...actions };
}
