import { describe, expect, test } from 'vitest';
import { artifactTokenMachine } from '#machines/artifact-token.ts';
import { emailChangeMachine } from '#machines/email-change.ts';
import { FLAVOURS } from '#machines/flavours.ts';
import { requestAccountMachine } from '#machines/request-account.ts';
import { rsaMachine } from '#machines/rsa.ts';
import { simulate, type Simulation } from '#machines/simulation.ts';
import { statusCheckMachine } from '#machines/status-check.ts';
import { tokenResetMachine } from '#machines/token-reset.ts';
import { unlockMachine } from '#machines/unlock.ts';
import { verificationMachine } from '#machines/verification.ts';

const PROOF = { email: 'mia@example.org', code: 'CODE' };
const LOCKED = { code: 403, message: 'This account is locked.' };

function untilCodeIsChecked(flow: Simulation) {
  return flow
    .send({ type: 'submitEmail', email: PROOF.email })
    .resolve('sendCode')
    .send({ type: 'submitCode', code: PROOF.code });
}

const verified = (flow: Simulation) => untilCodeIsChecked(flow).resolve('verifyCode');

describe('verification', () => {
  test('goes from email to code to content, and names its purpose in both calls', () => {
    const flow = simulate(verificationMachine, { purpose: 'reset', known: {} });
    expect(flow.state).toBe('email.editing');
    expect(flow.send({ type: 'submitEmail', email: PROOF.email }).calls).toEqual({
      sendCode: { email: PROOF.email, purpose: 'reset' },
    });
    expect(flow.resolve('sendCode').state).toBe('code.editing');
    expect(flow.send({ type: 'submitCode', code: PROOF.code }).calls).toEqual({
      verifyCode: { ...PROOF, purpose: 'reset' },
    });
    expect(flow.resolve('verifyCode').state).toBe('content');
  });

  test('from a link makes no call until the person confirms', () => {
    const flow = simulate(verificationMachine, { purpose: 'status', known: PROOF });
    expect([flow.state, flow.calls]).toEqual(['code.editing', {}]);
  });

  test.for([
    { code: 403, message: 'Forbidden' },
    { code: 401, message: 'Not locked' },
  ])('for an unlock is not passed by the refusal %j', (failure) => {
    const flow = untilCodeIsChecked(simulate(verificationMachine, { purpose: 'unlock', known: {} }));
    expect(flow.reject('verifyCode', failure).state).toBe('code.editing');
  });

  test('is passed by a locked account only on the way to an unlock', () => {
    expect(
      untilCodeIsChecked(simulate(unlockMachine, { link: undefined })).reject('verifyCode', LOCKED).state,
    ).toBe('form.editing');
    expect(
      untilCodeIsChecked(simulate(tokenResetMachine, { link: undefined })).reject('verifyCode', LOCKED).state,
    ).toBe('verifying > code.editing');
  });
});

test.for([
  ['pending', 'waiting'],
  ['incomplete', 'question.editing'],
  ['denied', 'decided'],
  ['approved', 'decided'],
])('the status check of a request that is %s comes to %s', ([status, state]) => {
  expect(
    verified(simulate(statusCheckMachine, { link: undefined })).resolve('readStatus', { status }).state,
  ).toBe(state);
});

test.for([
  [400, 'success'],
  [500, 'success'],
  [401, 'unable'],
  [422, 'error'],
  [503, 'error'],
  [undefined, 'error'],
] as const)('an unlock request that is answered with %s shows %s', ([code, state]) => {
  const flow = verified(simulate(unlockMachine, { link: undefined })).send({
    type: 'submit',
    reason: 'Back from leave.',
  });
  expect(flow.reject('requestUnlock', { code, message: 'No.' }).state).toBe(state);
});

test('an unlock request that fails keeps its reason, both for another try and for a new code', () => {
  const submit = { type: 'submit', reason: 'Back from leave.' };
  const flow = verified(simulate(unlockMachine, { link: undefined })).send(submit);
  flow.reject('requestUnlock', { code: 503, message: 'Down.' }).send({ type: 'retry' });
  expect(flow.context).toMatchObject({ reason: submit.reason, failure: undefined });
  flow.send(submit).reject('requestUnlock', { code: 401, message: 'Expired.' }).send({ type: 'verifyAgain' });
  expect([flow.state, flow.context.reason]).toEqual(['verifying > email.editing', submit.reason]);
  expect(verified(flow).send(submit).resolve('requestUnlock').state).toBe('success');
});

describe('an account request', () => {
  test.for([
    ['org', 'token'],
    ['mil', 'certificate'],
    ['harmonee', 'certificate'],
  ] as const)('in %s starts on %s', ([flavour, method]) => {
    expect(simulate(requestAccountMachine, { site: FLAVOURS[flavour] }).state).toContain(`method.${method}`);
  });

  test('for a token is the sponsored exception where certificates are supported, and stays so after a failure', () => {
    const flow = simulate(requestAccountMachine, { site: FLAVOURS.mil }).send({
      type: 'chooseMethod',
      method: 'token',
    });
    flow.send({ type: 'submit', application: {} }).reject('apply', { message: 'No.' });
    expect(flow.state).toBe('form.method.exception & form.submission.editing');
    expect(flow.can({ type: 'chooseMethod', method: 'securid' })).toBe(false);
  });
});

test('RSA registration defaults to windows, stays on its form after a failure, and then succeeds', () => {
  const flow = verified(simulate(rsaMachine, { link: undefined }));
  expect(flow.context.values.platform).toBe('windows');
  const submit = { type: 'submit', values: { bindingId: 'abc', platform: 'mac' } };
  expect(flow.send(submit).reject('submit', { message: 'No.' }).state).toBe('form.editing');
  expect(flow.send(submit).resolve('submit', { code: 200 }).state).toBe('success');
});

describe('an Artifactory token', () => {
  test('goes from view to create to copy and back, and is gone once it has been shown', () => {
    const flow = simulate(artifactTokenMachine).send({ type: 'create' }).send({ type: 'submit', order: {} });
    expect(flow.resolve('createToken', 'the-secret').state).toBe('copy');
    expect(flow.context.secret).toBe('the-secret');
    expect(flow.send({ type: 'done' }).state).toBe('view.listing');
    expect(JSON.stringify(flow.context)).not.toContain('the-secret');
  });

  test('that is being created is neither sent again nor cancelled, and a failure stays on the form', () => {
    const submit = { type: 'submit', order: {} };
    const flow = simulate(artifactTokenMachine).send({ type: 'create' }).send(submit);
    expect([flow.can(submit), flow.can({ type: 'cancel' })]).toEqual([false, false]);
    expect(flow.reject('createToken', { message: 'Down.' }).state).toBe('create.editing');
    expect(flow.send({ type: 'cancel' }).context.failure).toBeUndefined();
  });

  test('is revoked only after a confirmation, and only if it is revocable', () => {
    const flow = simulate(artifactTokenMachine);
    expect(flow.can({ type: 'revoke', token: { revocable: false } })).toBe(false);
    expect(flow.send({ type: 'revoke', token: { token_id: '7', revocable: true } }).calls).toEqual({});
    expect(flow.send({ type: 'confirm' }).calls).toEqual({ revokeToken: { id: '7' } });
  });
});

describe('an email change', () => {
  const change = { email: 'm@example.org', reason: 'New job' };
  const checked = (isInUse: boolean) =>
    simulate(emailChangeMachine).send({ type: 'submit', change }).resolve('checkAddress', { isInUse });

  test('is filed only after it is confirmed', () => {
    expect(checked(false).send({ type: 'cancel' }).calls).toEqual({});
    expect(checked(false).send({ type: 'confirm' }).calls).toEqual({ requestChange: change });
  });

  test('to an address that is in use is refused at its field, and cannot be confirmed', () => {
    const flow = checked(true);
    expect(flow.context.failure?.fields?.email).toContain('already in use');
    expect(flow.can({ type: 'confirm' })).toBe(false);
  });
});
