import { enrolmentMachine } from '#machines/enrolment.ts';
import { factorResetMachine } from '#machines/factor-reset.ts';
import { newPinMachine } from '#machines/new-pin.ts';
import { registerCertificateMachine } from '#machines/register-certificate.ts';
import { rsaMachine } from '#machines/rsa.ts';
import { statusCheckMachine } from '#machines/status-check.ts';
import { tokenResetMachine } from '#machines/token-reset.ts';
import { unlockMachine } from '#machines/unlock.ts';
import { verificationMachine } from '#machines/verification.ts';
import { CODE_FLOWS } from '#model/sign-in/codes.ts';
import { FAILED_CHALLENGE, locked, SPENT_CODE } from './failures.ts';
import { type Flow, plainEvents } from './flow.ts';
import { SAMPLE_PROOF, SAMPLE_SECRET } from './samples.ts';

const OK = { code: 200 };

export const verification: Flow = {
  title: 'Verification',
  machine: verificationMachine,
  source: { name: 'verificationMachine', file: 'verification' },
  starts: {
    'for a status check': { input: () => ({ purpose: 'status', known: {} }) },
    'for an unlock': { input: () => ({ purpose: 'unlock', known: {} }) },
    'from a mailed link': { input: () => ({ purpose: 'status', known: SAMPLE_PROOF }) },
  },
  events: {
    submitEmail: { type: 'submitEmail', email: SAMPLE_PROOF.email },
    haveCode: { type: 'haveCode', email: SAMPLE_PROOF.email },
    submitCode: { type: 'submitCode', code: SAMPLE_PROOF.code },
    ...plainEvents('startOver'),
  },
  calls: {
    sendCode: { succeeds: { sent: OK }, fails: FAILED_CHALLENGE },
    verifyCode: { succeeds: { valid: OK }, fails: { ...SPENT_CODE, ...locked(403) } },
  },
  endings: {
    content: () => ({ title: 'Verified', next: 'The flow that invoked verification shows its own content.' }),
  },
};

/** Adds what every flow that invokes verification has. */
function afterVerification(flow: Omit<Flow, 'starts'>): Flow {
  return {
    ...flow,
    starts: {
      'first visit': { input: () => ({}) },
      'from a mailed link': { input: () => ({ link: SAMPLE_PROOF }) },
    },
    events: { ...verification.events, ...plainEvents('verifyAgain'), ...flow.events },
    calls: { ...verification.calls, ...flow.calls },
  };
}

const application = (status: string, comment = ''): object => ({ status, comment, username: 'sample' });

export const statusCheck = afterVerification({
  title: 'Status check',
  machine: statusCheckMachine,
  source: { name: 'statusCheckMachine', file: 'status-check' },
  path: CODE_FLOWS.status,
  events: { answer: { type: 'answer', answer: 'Contract N-1234.' } },
  calls: {
    readStatus: {
      succeeds: {
        pending: application('pending'),
        incomplete: application('incomplete', 'Which contract is this for?'),
        denied: application('denied', 'The contract has ended.'),
        approved: application('approved'),
      },
      fails: { '404 no request': { code: 404, message: 'There is no account request for this address.' } },
    },
    sendAnswer: { succeeds: { received: OK }, fails: SPENT_CODE },
  },
});

export const tokenReset = afterVerification({
  title: 'Token reset',
  machine: tokenResetMachine,
  source: { name: 'tokenResetMachine', file: 'token-reset' },
  path: CODE_FLOWS.reset,
  events: plainEvents('generate'),
  calls: {
    generateToken: {
      succeeds: { generated: { username: 'sample', token: SAMPLE_SECRET } },
      fails: { ...SPENT_CODE, ...locked(423) },
    },
  },
});

export const unlock = afterVerification({
  title: 'Unlock',
  machine: unlockMachine,
  source: { name: 'unlockMachine', file: 'unlock' },
  path: CODE_FLOWS.unlock,
  events: { submit: { type: 'submit', reason: 'I am back from leave.' }, ...plainEvents('retry') },
  calls: {
    requestUnlock: {
      succeeds: { filed: OK },
      fails: {
        '400 already pending': {
          code: 400,
          message: 'An unlock request for this account is already pending.',
        },
        '401 not locked': { code: 401, message: 'This address has no account that is locked.' },
        '503 unavailable': { code: 503, message: 'The request could not be stored.' },
      },
    },
  },
});

function oneForm(
  values: Record<string, string>,
  succeeds: Record<string, unknown> = { sent: OK },
): Pick<Flow, 'events' | 'calls'> {
  return {
    events: { submit: { type: 'submit', values } },
    calls: { submit: { succeeds, fails: { ...SPENT_CODE, ...locked(423) } } },
  };
}

export const rsa = afterVerification({
  title: 'RSA client',
  machine: rsaMachine,
  source: { name: 'rsaMachine', file: 'rsa' },
  path: CODE_FLOWS.rsa,
  flavours: ['harmonee'],
  ...oneForm({ bindingId: 'a1b2c3d4', platform: 'windows' }),
});

export const newPin = afterVerification({
  title: 'New PIN',
  machine: newPinMachine,
  source: { name: 'newPinMachine', file: 'new-pin' },
  path: CODE_FLOWS.pin,
  flavours: ['harmonee'],
  ...oneForm({ pin: '24681357' }),
});

export const factorReset = afterVerification({
  title: 'Factor reset',
  machine: factorResetMachine,
  source: { name: 'factorResetMachine', file: 'factor-reset' },
  path: CODE_FLOWS.factors,
  ...oneForm({ reason: 'My phone was stolen.' }),
});

export const registerCertificate = afterVerification({
  title: 'Register certificate',
  machine: registerCertificateMachine,
  source: { name: 'registerCertificateMachine', file: 'register-certificate' },
  path: CODE_FLOWS.certificate,
  flavours: ['mil', 'harmonee'],
  ...oneForm({ reason: 'A new card.' }, { queued: OK, 'approved at once': { ...OK, approved: true } }),
});

const SEED = 'JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP';
const WRONG_CODE = 'That is not the code that the authenticator shows.';

export const enrolment = afterVerification({
  title: 'Authenticator set-up',
  machine: enrolmentMachine,
  source: { name: 'enrolmentMachine', file: 'enrolment' },
  path: CODE_FLOWS.authenticator,
  flavours: ['harmonee'],
  events: {
    ...plainEvents('begin'),
    confirm: { type: 'confirm', enrolment: { pin: '24681357', oneTimeCode: '12345678' } },
  },
  calls: {
    begin: {
      succeeds: {
        offered: { username: 'sample', seed: SEED, uri: `otpauth://totp/sample?secret=${SEED}&digits=8` },
      },
      fails: SPENT_CODE,
    },
    finish: {
      succeeds: { enrolled: OK },
      fails: { '400 wrong code': { code: 400, message: WRONG_CODE }, ...SPENT_CODE },
    },
  },
});
