import { expect, test } from 'vitest';
import { createActor, fromPromise, waitFor } from 'xstate';
import { unlockMachine } from '#machines/unlock.ts';
import { verificationMachine } from '#machines/verification.ts';
import type { Failure } from '#model/failure.ts';

const PROOF = { email: 'mia@example.org', code: 'CODE' };
const LOCKED = { code: 403, message: 'This account is locked.' };

const answering = (failure?: Failure) => (): Promise<unknown> =>
  failure ? Promise.reject(failure) : Promise.resolve();

const verificationAnswering = (failure?: Failure) =>
  verificationMachine.provide({ actors: { verifyCode: fromPromise(answering(failure)) } });

async function submitAnswered(failure?: Failure) {
  const machine = unlockMachine.provide({
    actors: { verification: verificationAnswering(LOCKED), requestUnlock: fromPromise(answering(failure)) },
  });
  const unlock = createActor(machine, { input: { link: PROOF } }).start();
  unlock.getSnapshot().children.verification?.send({ type: 'submitCode', code: PROOF.code });
  await waitFor(unlock, (state) => state.matches('form'));
  unlock.send({ type: 'submit', reason: 'I am back' });
  await waitFor(unlock, (state) => !state.hasTag('busy'));
  return unlock;
}

test.for([
  [200, 'success'],
  [400, 'success'],
  [500, 'success'],
  [401, 'unable'],
  [422, 'error'],
  [503, 'error'],
  [undefined, 'error'],
] as const)('the answer %s leads to %s', async ([code, view]) => {
  const unlock = await submitAnswered(code === 200 ? undefined : { code, message: 'Words' });
  expect(unlock.getSnapshot().value).toBe(view);
});

test('an error returns to the form, and being unable to a new code, both with the reason kept', async () => {
  const failed = await submitAnswered({ code: 503, message: 'Down' });
  failed.send({ type: 'retry' });
  expect(failed.getSnapshot()).toMatchObject({
    value: { form: 'editing' },
    context: { reason: 'I am back', failure: undefined },
  });
  const unable = await submitAnswered({ code: 401, message: 'Expired' });
  unable.send({ type: 'verifyAgain' });
  expect(unable.getSnapshot().context.reason).toBe('I am back');
  expect(unable.getSnapshot().children.verification?.getSnapshot().value).toEqual({ email: 'editing' });
});

test.for([
  ['unlock', LOCKED, 'done'],
  ['reset', LOCKED, 'active'],
  ['unlock', { code: 403, message: 'Forbidden' }, 'active'],
  ['unlock', { code: 401, message: 'Not locked' }, 'active'],
] as const)(
  'for %s, the refusal %j at the code step leaves verification %s',
  async ([purpose, failure, status]) => {
    const verification = createActor(verificationAnswering(failure), {
      input: { purpose, known: PROOF },
    }).start();
    verification.send({ type: 'submitCode', code: PROOF.code });
    expect((await waitFor(verification, (state) => !state.hasTag('busy'))).status).toBe(status);
  },
);
