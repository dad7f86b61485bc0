import { loginMachine } from '#machines/login.ts';
import { requestAccountMachine } from '#machines/request-account.ts';
import type { Configuration } from '#model/configuration.ts';
import type { InvitationOffer } from '#model/groups/invitations.ts';
import { AUTHENTICATION_TYPES, SIGN_IN_REFUSED } from '#model/sign-in/authentication.ts';
import { FACTOR_EVENTS } from './factor-flows.ts';
import { FAILED_CHALLENGE, locked, PASSKEY_FAILURES, USERNAME_TAKEN, WRONG_CODE } from './failures.ts';
import { type Flow, plainEvents } from './flow.ts';
import { SAMPLE_CONTACT, SAMPLE_PERSON, SAMPLE_SECRET, SAMPLE_SESSION } from './samples.ts';

const chooseMethod = Object.fromEntries(
  AUTHENTICATION_TYPES.map((method) => [`choose ${method}`, { type: 'chooseMethod', method }]),
);

const visit = (redirect: string | null) => (site: Configuration) => ({
  site,
  redirect,
  origin: 'https://portal.example.org',
  remembered: {},
});

const signedIn = {
  'signed in': SAMPLE_SESSION,
  'renewal due': { ...SAMPLE_SESSION, permissions: ['allow-renewal'] },
  'second factor due': { ...SAMPLE_SESSION, permissions: ['second-factor-due'] },
};
const refused = { '401 no match': { code: 401, message: SIGN_IN_REFUSED } };
const nextCode = {
  'RADIUS challenge': { code: 401, message: 'Wait for the next code, and enter it.', challenge: 'sample' },
};

export const login: Flow = {
  title: 'Login',
  machine: loginMachine,
  source: { name: 'loginMachine', file: 'login' },
  path: '/login',
  starts: {
    'first visit': { input: visit(null) },
    'with an agreement': { site: { show_login_agreement: true }, input: visit(null) },
    'with a redirect': { input: visit('/groups') },
    'asked by a service to sign in again': {
      input: (site) => ({ ...visit('/oidc/interaction/sample')(site), again: true }),
    },
  },
  events: {
    ...plainEvents('agree', 'retry', 'startOver', 'usePasskey'),
    ...FACTOR_EVENTS,
    'New Users': { type: 'chooseUserType', userType: 'new' },
    'Returning Users': { type: 'chooseUserType', userType: 'returning' },
    ...chooseMethod,
    submit: { type: 'submit', credentials: { id: 'sample', token: SAMPLE_SECRET } },
    answer: { type: 'answer', answer: '12345678' },
  },
  calls: {
    load: {
      succeeds: {
        visitor: { agreement: 'This system is for authorised use only. Activity on it is recorded.' },
        'already signed in': { session: SAMPLE_SESSION, agreement: '' },
      },
    },
    signIn: {
      succeeds: signedIn,
      fails: {
        ...refused,
        '404 unknown certificate': { code: 404, message: 'This certificate belongs to no account.' },
        '422 token too old': {
          code: 422,
          message: 'Your authentication token has expired. Please generate a new one.',
        },
        ...locked(423),
        ...FAILED_CHALLENGE,
        ...nextCode,
        'second factor needed': {
          code: 401,
          message: 'This account also needs its second factor.',
          challenge: 'sample',
          factors: ['passkey', 'app', 'recovery-code'],
        },
      },
    },
    signInWithPasskey: { succeeds: signedIn, fails: { ...PASSKEY_FAILURES, ...locked(423) } },
    showFactor: {
      succeeds: signedIn,
      fails: {
        ...WRONG_CODE,
        ...PASSKEY_FAILURES,
        '401 too slow': {
          code: 401,
          message: 'This sign-in has expired or was already finished. Please start again.',
        },
      },
    },
    answerChallenge: { succeeds: signedIn, fails: { ...refused, ...nextCode } },
  },
  endings: {
    signedIn: ({ destination }: { destination: string }) => ({
      title: 'Signed in',
      next: `The portal goes on to ${destination}.`,
    }),
  },
};

const OFFER: InvitationOffer = {
  email: SAMPLE_PERSON.email,
  inviter_name: 'Sample Admin',
  group_name: 'Radar',
  role: 'team',
  needs_certificate: false,
  existing: null,
};

export const requestAccount: Flow = {
  title: 'Request account',
  machine: requestAccountMachine,
  source: { name: 'requestAccountMachine', file: 'request-account' },
  path: '/request-account',
  starts: {
    'first visit': { input: (site) => ({ site }) },
    'from an invitation': { input: (site) => ({ site, isInvited: true }) },
  },
  events: {
    ...plainEvents('accept', 'retry'),
    ...chooseMethod,
    submit: { type: 'submit', application: { ...SAMPLE_PERSON, ...SAMPLE_CONTACT, reason: 'A sample.' } },
  },
  calls: {
    readInvitation: {
      succeeds: {
        'new address': OFFER,
        'has an account': { ...OFFER, existing: { kind: 'account', username: SAMPLE_PERSON.username } },
      },
      fails: { '403 expired': { code: 403, message: 'This invitation has expired.' } },
    },
    acceptInvitation: { succeeds: { accepted: { code: 200 } } },
    apply: {
      succeeds: { filed: { code: 200 } },
      fails: {
        ...USERNAME_TAKEN,
        ...FAILED_CHALLENGE,
      },
    },
  },
};
