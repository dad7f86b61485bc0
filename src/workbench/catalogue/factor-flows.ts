import { factorEnrolmentMachine } from '#machines/factor-enrolment.ts';
import { freshProofMachine } from '#machines/fresh-proof.ts';
import { SECURITY_PAGE } from '#model/sign-in/proofs.ts';
import { PASSKEY_FAILURES, WRONG_CODE } from './failures.ts';
import { type Flow, plainEvents } from './flow.ts';
import { SAMPLE_SECRET } from './samples.ts';

const SEED = 'JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP';
const newCodes = {
  'with new codes': ['1', '2', '3'].map((digit) => Array(4).fill(digit.repeat(8)).join('-')),
};
const added = { ...newCodes, 'on already': [] };

export const FACTOR_EVENTS: Flow['events'] = {
  'prove by code': { type: 'prove', proof: { use: 'code', code: '123456' } },
  'prove by passkey': { type: 'prove', proof: { use: 'passkey' } },
};

export const factorEnrolment: Flow = {
  title: 'Factor enrolment',
  machine: factorEnrolmentMachine,
  source: { name: 'factorEnrolmentMachine', file: 'factor-enrolment' },
  path: SECURITY_PAGE,
  flavours: ['org', 'mil'],
  starts: { 'on the Security page': { input: () => undefined } },
  events: {
    addPasskey: { type: 'addPasskey', asSecondFactor: false },
    name: { type: 'name', name: 'Work laptop' },
    confirm: { type: 'confirm', code: '123456' },
    ...plainEvents('setUpApp', 'useOwnPasskey', 'replaceCodes', 'cancel', 'done'),
  },
  calls: {
    offerApp: { succeeds: { offered: { seed: SEED, uri: `otpauth://totp/sample?secret=${SEED}` } } },
    addApp: { succeeds: added, fails: WRONG_CODE },
    makePasskey: { succeeds: added, fails: PASSKEY_FAILURES },
    turnOn: { succeeds: added, fails: PASSKEY_FAILURES },
    makeCodes: { succeeds: newCodes },
  },
};

export const freshProof: Flow = {
  title: 'Fresh proof',
  machine: freshProofMachine,
  source: { name: 'freshProofMachine', file: 'fresh-proof' },
  starts: { 'when a call needs it': { input: () => undefined } },
  events: {
    ...FACTOR_EVENTS,
    'prove by token': { type: 'prove', proof: { use: 'token', token: SAMPLE_SECRET } },
    ...plainEvents('retry', 'cancel'),
  },
  calls: {
    listMethods: {
      succeeds: {
        'a second factor': ['passkey', 'app', 'recovery-code'],
        'a token': ['token'],
        'a card': ['certificate'],
        SecurID: ['securid'],
      },
    },
    giveProof: { succeeds: { proved: { code: 200 } }, fails: { ...WRONG_CODE, ...PASSKEY_FAILURES } },
  },
  endings: {
    proved: () => ({
      title: 'Proof given',
      next: 'The dialog closes, and the call that needed it is sent again.',
    }),
    cancelled: () => ({
      title: 'No proof given',
      next: 'The call that needed it fails, and its screen shows why.',
    }),
  },
};
