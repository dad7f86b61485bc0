import { expect, test } from 'vitest';
import { createActor, fromPromise, waitFor } from 'xstate';
import { FLAVOURS } from '#machines/flavours.ts';
import { loginMachine } from '#machines/login.ts';
import { newSecretMachine } from '#machines/new-secret.ts';
import { tokenResetMachine } from '#machines/token-reset.ts';
import { verificationMachine } from '#machines/verification.ts';
import { asTest } from '#workbench/as-test.ts';
import { masked } from '#workbench/masked.ts';
import { recorder } from '#workbench/recording/recorder.ts';
import { fromFragment, replay, toFragment } from '#workbench/trace.ts';

function record(machine, { path = '/', input } = {}) {
  let link = '';
  const occasion = { flow: machine.id, path, site: FLAVOURS.mil, input };
  const inspect = recorder(occasion, (trace) => (link = toFragment(trace)));
  return { actor: createActor(machine, { input, inspect }).start(), opened: () => fromFragment(link) };
}

test('a real run plays again step by step, with its refusal and its invoked machine, and holds no secret', async () => {
  const verifyCode = fromPromise(async ({ input }) => {
    if (input.code !== 'SECRET-RIGHT') throw { code: 401, message: 'Not valid.' };
  });
  const { actor, opened } = record(
    tokenResetMachine.provide({
      actors: {
        verification: verificationMachine.provide({ actors: { verifyCode } }),
        generateToken: fromPromise(async () => ({ username: 'mia', token: 'SECRET-TOKEN' })),
      },
    }),
    { input: { link: undefined } },
  );
  const { verification } = actor.getSnapshot().children;
  verification.send({ type: 'haveCode', email: 'mia@example.org' });
  verification.send({ type: 'submitCode', code: 'SECRET-WRONG' });
  // A second press while the call is pending is no move.
  verification.send({ type: 'submitCode', code: 'SECRET-WRONG' });
  await waitFor(verification, ({ context }) => context.failure !== undefined);
  verification.send({ type: 'submitCode', code: 'SECRET-RIGHT' });
  await waitFor(actor, (state) => state.matches('warning'));
  actor.send({ type: 'generate' });
  await waitFor(actor, (state) => state.matches('issued'));

  const trace = opened();
  expect(trace.moves.map((_, index) => replay({ ...trace, at: index + 1 }).state)).toEqual([
    'verifying > code.editing',
    'verifying > code.checking',
    'verifying > code.editing',
    'verifying > code.checking',
    'warning.ready',
    'warning.generating',
    'issued',
  ]);
  expect(replay({ ...trace, at: 3 }).snapshots[1].context.failure).toMatchObject({
    code: 401,
    message: 'Not valid.',
  });
  expect(trace.recorded?.site).toEqual(FLAVOURS.mil);
  expect(JSON.stringify(trace) + asTest(trace)).not.toContain('SECRET');
});

test("a run from a mailed link starts at the same step, without the link's code", () => {
  const link = { email: 'mia@example.org', code: 'SECRET' };
  const generateToken = fromPromise(() => new Promise(() => {}));
  const { actor, opened } = record(tokenResetMachine.provide({ actors: { generateToken } }), {
    input: { link },
  });
  actor.send({ type: 'generate' });
  expect(replay(opened()).state).toBe('warning.generating');
  expect(JSON.stringify(opened()) + asTest(opened())).not.toContain('SECRET');
});

test("a PIN in a RADIUS server's question is not recorded", async () => {
  const load = fromPromise(async () => ({ session: undefined, agreement: '' }));
  const signIn = fromPromise(async () => {
    throw { code: 401, message: 'Your new PIN is SECRET.', challenge: 'SECRET-CHALLENGE' };
  });
  const site = { ...FLAVOURS.mil, show_login_agreement: false };
  const { actor, opened } = record(loginMachine.provide({ actors: { load, signIn } }), {
    input: { site, redirect: '/groups', origin: 'https://example.org', remembered: {} },
  });
  await waitFor(actor, (state) => state.matches('signIn'));
  actor.send({ type: 'submit' });
  await waitFor(actor, ({ context }) => context.question !== undefined);
  expect(replay(opened()).state).toBe('signIn.challenge.asking');
  expect(JSON.stringify(opened()) + asTest(opened())).not.toContain('SECRET');
});

test.for([
  ['/manage-services/gitea', 'a service without single sign-on'],
  ['/service-accounts/radar-ci', 'an API key'],
  ['/webhooks/7', 'a webhook'],
])('a secret that was made at %s is shown on the screen for %s', ([path, start]) => {
  const { actor, opened } = record(newSecretMachine, { path });
  actor.send({ type: 'begin' });
  expect(opened().start).toBe(start);
});

test('a field that no one has listed is masked, whatever it is called and however deep it lies', () => {
  expect(
    masked({ type: 'submit', hint: 'abc', digits: 1234, more: [{ words: ['a', 'b'] }], code: '' }),
  ).toEqual({
    type: 'submit',
    hint: '********',
    digits: '********',
    more: [{ words: ['********', '********'] }],
    code: '',
  });
  expect(masked({ failure: { code: 401 }, proof: { code: 123_456 }, preview: { rows: [['cell']] } })).toEqual(
    {
      failure: { code: 401 },
      proof: { code: '********' },
      preview: { rows: [['********']] },
    },
  );
  expect(masked({ redirect: '/request-account#secret=abc', detour: '/a?code=abc' })).toEqual({
    redirect: '/request-account',
    detour: '/a',
  });
});

test("a file's headings are masked, as a file with no header row has a person's details there", () => {
  const heading = 'mia@example.org';
  const report = {
    headings: [{ heading, column: 'email' }],
    notes: { first: [{ row: 1, column: heading }] },
  };
  const shown = JSON.stringify(masked({ report, columns: [{ heading, column: 'email' }] }));
  expect(shown).not.toContain(heading);
  expect(shown.match(/"column":"email"/g)).toHaveLength(2);
});
