import { newSecretMachine } from '#machines/new-secret.ts';
import { serviceEditMachine } from '#machines/service-edit.ts';
import { type Flow, plainEvents } from './flow.ts';
import { SAMPLE_SECRET, SAMPLE_SERVICE } from './samples.ts';
import { SERVICE_TOKENS } from './session-flows.ts';

const { id, label, levels } = SAMPLE_SERVICE;
const submit = (edit: object): Flow['events'][string] => ({
  type: 'submit',
  change: { id, retire: false, edit: { label, ...edit } },
});

export const serviceEdit: Flow = {
  title: 'Service edit',
  machine: serviceEditMachine,
  source: { name: 'serviceEditMachine', file: 'service-edit' },
  path: `/manage-services/${id}/edit`,
  starts: {
    'an offered service': { input: () => ({ before: SAMPLE_SERVICE }) },
    'a retired service': { input: () => ({ before: { ...SAMPLE_SERVICE, is_offered: false } }) },
    'a new service': { input: () => ({ before: undefined }) },
  },
  events: {
    rename: submit({ label: 'Code' }),
    'remove a level': submit({ levels: levels.slice(0, 1) }),
    'only through a group': submit({ subscription: 'group' }),
    retire: { type: 'submit', change: { id, retire: true } },
    ...plainEvents('confirm', 'cancel'),
  },
  calls: {
    previewLosses: {
      succeeds: {
        'one person': {
          people: 1,
          groups: 1,
          rows: [{ id: 1, username: 'sample', name: 'Sample Person', loses: ['radar-giteaWrite'] }],
        },
        'no one': { people: 0, groups: 0, rows: [] },
      },
    },
    save: {
      succeeds: { saved: { code: 200 } },
      fails: { '409 changed meanwhile': { code: 409, message: 'Someone else has changed this service.' } },
    },
  },
  endings: {
    saved: () => ({
      title: 'Saved',
      next: "The portal goes on to the service's page, and says what was saved.",
    }),
  },
};

export const newSecret: Flow = {
  title: 'New secret',
  machine: newSecretMachine,
  source: { name: 'newSecretMachine', file: 'new-secret' },
  path: `/manage-services/${id}`,
  starts: {
    'a service without single sign-on': { input: () => undefined },
    'an API key': { input: () => undefined, screen: SERVICE_TOKENS },
    'a webhook': {
      input: () => undefined,
      screen: { path: '/add-webhook', standsFor: /^\/(add-webhook|webhooks)/ },
    },
  },
  events: {
    submit: { type: 'submit', order: { redirect_uris: ['https://git.example.org/callback'] } },
    ...plainEvents('begin', 'cancel', 'done'),
  },
  calls: { issue: { succeeds: { issued: SAMPLE_SECRET } } },
};
