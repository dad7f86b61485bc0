import { expect, test, vi } from 'vitest';
import { createActor, fromPromise, waitFor } from 'xstate';
import { artifactTokenMachine } from '#machines/artifact-token.ts';

const order = { name: 'CI', groups: ['radar-artifactsRead'], seconds: 3600 };
const token = { token_id: '7', description: 'CI', revocable: true };

function startTokens() {
  const create = vi.fn<() => Promise<string>>().mockResolvedValue('the secret');
  const revoke = vi.fn<(input: unknown) => Promise<unknown>>().mockResolvedValue({});
  const machine = artifactTokenMachine.provide({
    actors: { createToken: fromPromise(create), revokeToken: fromPromise(({ input }) => revoke(input)) },
  });
  const tokens = createActor(machine).start();
  return { tokens, create, revoke, settled: () => waitFor(tokens, (state) => !state.hasTag('busy')) };
}

test('the secret exists only in the copy view, and a creation under way is neither repeated nor cancelled', async () => {
  const { tokens, create, settled } = startTokens();
  tokens.send({ type: 'create' });
  tokens.send({ type: 'submit', order });
  tokens.send({ type: 'submit', order });
  tokens.send({ type: 'cancel' });
  expect(await settled()).toMatchObject({ value: 'copy', context: { secret: 'the secret' } });
  expect(create).toHaveBeenCalledOnce();
  tokens.send({ type: 'done' });
  expect(tokens.getSnapshot()).toMatchObject({ value: { view: 'listing' }, context: { secret: '' } });
});

test('a failed creation stays on the form, and cancelling leaves its failure behind', async () => {
  const { tokens, create, settled } = startTokens();
  create.mockRejectedValue({ message: 'Down' });
  tokens.send({ type: 'create' });
  tokens.send({ type: 'submit', order });
  expect(await settled()).toMatchObject({
    value: { create: 'editing' },
    context: { failure: { message: 'Down' } },
  });
  tokens.send({ type: 'cancel' });
  expect(tokens.getSnapshot()).toMatchObject({ value: { view: 'listing' }, context: { failure: undefined } });
});

test('only a revocable token is revoked, and only once that is confirmed', async () => {
  const { tokens, revoke, settled } = startTokens();
  tokens.send({ type: 'revoke', token: { ...token, revocable: false } });
  tokens.send({ type: 'confirm' });
  tokens.send({ type: 'revoke', token });
  tokens.send({ type: 'cancel' });
  tokens.send({ type: 'confirm' });
  expect(revoke).not.toHaveBeenCalled();
  tokens.send({ type: 'revoke', token });
  tokens.send({ type: 'confirm' });
  await settled();
  expect(revoke.mock.calls).toEqual([[{ id: '7' }]]);
});
