import { artifactTokenMachine } from '#machines/artifact-token.ts';
import { emailChangeMachine } from '#machines/email-change.ts';
import { requestLifeCycleMachine } from '#machines/request-life-cycle.ts';
import { type Flow, plainEvents } from './flow.ts';
import { SAMPLE_SECRET, SAMPLE_TOKEN } from './samples.ts';

export const SERVICE_TOKENS = {
  path: '/tokens/services',
  standsFor: /^\/(tokens\/services|service-accounts)/,
};

export const artifactToken: Flow = {
  title: 'Artifactory token',
  machine: artifactTokenMachine,
  source: { name: 'artifactTokenMachine', file: 'artifact-token' },
  path: '/tokens/artifactory',
  starts: {
    'with one token': { input: () => undefined },
    'a personal token': { input: () => undefined, screen: SERVICE_TOKENS },
  },
  events: {
    ...plainEvents('create', 'cancel', 'confirm', 'done'),
    submit: {
      type: 'submit',
      order: { name: 'Release build', groups: ['radar-artifactsWrite'], seconds: 86_400 },
    },
    revoke: { type: 'revoke', token: SAMPLE_TOKEN },
  },
  calls: {
    createToken: { succeeds: { created: SAMPLE_SECRET } },
    revokeToken: { succeeds: { revoked: { code: 200 } } },
  },
};

export const emailChange: Flow = {
  title: 'Email change',
  machine: emailChangeMachine,
  source: { name: 'emailChangeMachine', file: 'email-change' },
  path: '/change-email',
  starts: { 'for oneself': { input: () => undefined } },
  events: {
    submit: { type: 'submit', change: { email: 'new@example.org', reason: 'A new employer.' } },
    ...plainEvents('confirm', 'cancel'),
  },
  calls: {
    checkAddress: { succeeds: { free: { isInUse: false }, 'in use': { isInUse: true } } },
    requestChange: { succeeds: { filed: { code: 200 } } },
  },
  endings: {
    'form.sent': () => ({
      title: 'Change requested',
      next: 'The portal returns to the account, and says that a confirmation link has been mailed.',
    }),
  },
};

export const requestLifeCycle: Flow = {
  title: 'Request life cycle',
  machine: requestLifeCycleMachine,
  source: { name: 'requestLifeCycleMachine', file: 'request-life-cycle' },
  // The offline API answers with a request of the kind that the start names.
  path: '/list-account-requests/1',
  starts: {
    'a new account': { input: () => ({ negotiable: true }) },
    'any other kind': { input: () => ({ negotiable: false }) },
  },
  events: plainEvents('approve', 'deny', 'ask', 'answer', 'comment', 'cancel', 'lapse'),
  calls: {},
};
