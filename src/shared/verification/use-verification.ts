import { fromPromise } from 'xstate';
import { verificationApi } from '#client/verification.ts';
import { verificationMachine } from '#machines/verification.ts';
import { type BotChallenge, useBotChallenge } from '#shared/bot-challenge/use-bot-challenge.ts';
import { useCalls } from '#shared/sending/use-calls.ts';

/** The verification machine, connected to the API for a flow to invoke, and the bot challenge for its email form. */
export function useVerification(): { verification: typeof verificationMachine; challenge: BotChallenge } {
  const { call } = useCalls();
  const challenge = useBotChallenge();
  const { sendCode, verifyCode } = verificationApi.endpoints;
  const verification = verificationMachine.provide({
    actors: {
      sendCode: fromPromise(({ input }) =>
        challenge.spend<unknown>((botChallengeResponse) =>
          call(sendCode, { ...input, botChallengeResponse }),
        ),
      ),
      verifyCode: fromPromise(({ input }): Promise<unknown> => call(verifyCode, input)),
    },
  });
  return { verification, challenge };
}
