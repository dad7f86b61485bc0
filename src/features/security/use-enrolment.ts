import { fromPromise } from 'xstate';
import { factorsApi } from '#client/factors.ts';
import { proofsApi } from '#client/proofs.ts';
import { factorEnrolmentMachine } from '#machines/factor-enrolment.ts';
import { promptForNewPasskey, promptForPasskey } from '#shared/proof/passkey-prompt.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { type RunningFlow, useFlow } from '#shared/use-flow.ts';

export type Enrolment = RunningFlow<typeof factorEnrolmentMachine>;

const { addApp, addPasskey, beginApp, beginPasskey, replaceRecoveryCodes, turnOnSecondFactor } =
  factorsApi.endpoints;

const codesOf = ({ recovery_codes }: { recovery_codes: string[] }): string[] => recovery_codes;

export function useEnrolment(): Enrolment {
  const { call } = useCalls();
  const machine = factorEnrolmentMachine.provide({
    actors: {
      offerApp: fromPromise(async () => {
        const { seed, uri } = await call(beginApp, undefined);
        return { seed, uri };
      }),
      addApp: fromPromise(({ input }) => call(addApp, input).then(codesOf)),
      makePasskey: fromPromise(async ({ input: { name, asSecondFactor } }) => {
        const passkey = await promptForNewPasskey(() => call(beginPasskey, undefined));
        return codesOf(await call(addPasskey, { name, passkey, as_second_factor: asSecondFactor }));
      }),
      turnOn: fromPromise(async () => {
        const passkey = await promptForPasskey(() => call(proofsApi.endpoints.beginPasskeyProof, undefined));
        return codesOf(await call(turnOnSecondFactor, { passkey }));
      }),
      makeCodes: fromPromise(() => call(replaceRecoveryCodes, undefined).then(codesOf)),
    },
  });
  const [state, send] = useFlow(machine);
  return { state, send };
}
