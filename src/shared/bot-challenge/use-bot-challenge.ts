import { useMemo, useRef, useState } from 'react';
import { siteApi } from '#client/site.ts';
import type { Failure } from '#model/failure.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { solve } from './solve.ts';

export const CHALLENGE_UNAVAILABLE = 'There was an error loading the security challenge.';

/** The server allows 30 minutes, which a long form can outlast. */
const FRESH_FOR_MS = 20 * 60_000;

export interface BotChallenge {
  status: 'solving' | 'solved' | 'unavailable' | 'off';
  /** Fetches a challenge and starts to solve it, unless a recent one is ready or under way. */
  prepare: () => void;
  /**
   * Waits for a solution and makes the call with it. A solution works once, so a failed call starts a new challenge.
   */
  spend: <Result>(send: (botChallengeResponse: string) => Promise<Result>) => Promise<Result>;
}

export function useBotChallenge(): BotChallenge {
  const { call } = useCalls();
  const [status, setStatus] = useState<BotChallenge['status']>('solving');
  const prepared = useRef<{ since: number; response: Promise<string | undefined> }>(undefined);

  const actions = useMemo(() => {
    const load = async (): Promise<string | undefined> => {
      setStatus((last) => (last === 'off' ? last : 'solving'));
      try {
        const { ok: challenge } = await call(siteApi.endpoints.getBotChallenge, undefined);
        const response = challenge ? await solve(challenge) : '';
        setStatus(challenge ? 'solved' : 'off');
        return response;
      } catch {
        prepared.current = undefined;
        setStatus('unavailable');
        return undefined;
      }
    };
    const currentSolution = (): Promise<string | undefined> => {
      if (!prepared.current || Date.now() - prepared.current.since > FRESH_FOR_MS) {
        prepared.current = { since: Date.now(), response: load() };
      }
      return prepared.current.response;
    };
    const spend: BotChallenge['spend'] = async (send) => {
      const response = await currentSolution();
      prepared.current = undefined;
      if (response === undefined) {
        throw {
          message: CHALLENGE_UNAVAILABLE,
          fields: { botChallengeResponse: CHALLENGE_UNAVAILABLE },
        } satisfies Failure;
      }
      return send(response).catch((failure: unknown) => {
        void currentSolution();
        throw failure;
      });
    };
    return { prepare: () => void currentSolution(), spend };
  }, [call]);

  return { status, ...actions };
}
