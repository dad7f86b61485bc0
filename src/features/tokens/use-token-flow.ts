import { fromPromise } from 'xstate';
import { accessTokensApi } from '#client/access-tokens.ts';
import { artifactTokenMachine } from '#machines/artifact-token.ts';
import { EXPIRY_UNITS, type TokenKind } from '#model/services/access-tokens.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { type RunningFlow, useFlow } from '#shared/use-flow.ts';
import { useHolder } from './holder.ts';

export interface TokenFlow extends RunningFlow<typeof artifactTokenMachine> {
  kind: TokenKind;
}

const { createArtifactToken, createPersonalToken, revokeArtifactToken, revokePersonalToken } =
  accessTokensApi.endpoints;

/** Runs the token machine against the calls of one kind of token. */
export function useTokenFlow(kind: TokenKind): TokenFlow {
  const { call } = useCalls();
  const holder = useHolder();
  const machine = artifactTokenMachine.provide({
    actors: {
      createToken: fromPromise(async ({ input: { name, groups, seconds } }) => {
        const created = await (kind === 'artifact'
          ? call(createArtifactToken, { ...holder, name, groups, duration: seconds })
          : call(createPersonalToken, {
              ...holder,
              description: name,
              groups,
              expiry: seconds / EXPIRY_UNITS.days,
            }));
        return created.reference_token;
      }),
      revokeToken: fromPromise(({ input }): Promise<unknown> =>
        call(kind === 'artifact' ? revokeArtifactToken : revokePersonalToken, { ...holder, ...input }),
      ),
    },
  });
  const [state, send] = useFlow(machine);
  return { kind, state, send };
}
