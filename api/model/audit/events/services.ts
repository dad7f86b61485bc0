import * as v from 'valibot';
import { serviceSchema } from '#model/services/services.ts';
import { event, names } from './event.ts';

/** The id is Artifactory's own where it issued the token. */
const token = { token: v.union([v.string(), v.number()]), kind: v.string() };

const service = v.omit(serviceSchema, ['is_offered']);
const client = {
  service: v.string(),
  after: v.object({
    redirect_uris: names,
    backchannel_logout_uri: v.string(),
    post_logout_redirect_uris: names,
    narrow_groups: v.boolean(),
    command_line: v.boolean(),
  }),
};

export const SERVICE_EVENTS = {
  'service.added': event({
    details: v.object({ service: v.string(), after: service }),
    touches: 'everyone',
    sentence: (w) => `${w.who} added the service ${w.detail('service')}`,
    webhook: { name: 'service.added', summary: 'A service was added to the catalogue', details: ['service'] },
  }),
  'service.updated': event({
    details: v.object({ service: v.string(), before: service, after: service }),
    touches: 'everyone',
    sentence: (w) => `${w.who} edited the service ${w.detail('service')}: ${w.edits}`,
  }),
  'service.retired': event({
    details: v.object({ service: v.string(), groups: names }),
    touches: 'everyone',
    sentence: (w) => `${w.who} retired the service ${w.detail('service')}`,
    webhook: { name: 'service.retired', summary: 'A service was retired', details: ['service'] },
  }),
  'client.secret-issued': event({
    details: v.object(client),
    touches: 'nothing',
    sentence: (w) => `${w.who} made a single sign-on secret for ${w.detail('service')}`,
  }),
  'client.updated': event({
    details: v.object(client),
    touches: 'nothing',
    sentence: (w) => `${w.who} edited the single sign-on settings of ${w.detail('service')}`,
  }),
  'client.removed': event({
    details: v.object({ service: v.string() }),
    touches: 'nothing',
    sentence: (w) => `${w.who} turned off single sign-on for ${w.detail('service')}`,
  }),
  'signing-key.made': event({
    details: v.object({ key: v.string(), signs_from: v.string() }),
    touches: 'nothing',
    sentence: (w) => `The key ${w.detail('key')} signs for single sign-on from ${w.detail('signs_from')}`,
  }),
  'service-session.started': event({
    details: v.object({ service: v.string(), session: v.string() }),
    touches: 'nothing',
    sentence: (w) => `${w.whom} signed in to ${w.detail('service')}`,
  }),
  'service-session.ended': event({
    details: v.object({ service: v.string(), session: v.string() }),
    touches: 'nothing',
    sentence: (w) => `${w.whom} was signed out of ${w.detail('service')}`,
  }),
  'directory-password.made': event({
    details: v.object({ password: v.number(), expires: v.string() }),
    touches: 'services',
    sentence: (w) => `${w.who} made directory password ${w.detail('password')} for ${w.whom}`,
  }),
  'directory-password.revoked': event({
    details: v.object({ password: v.number() }),
    touches: 'services',
    sentence: (w) => `${w.who} revoked directory password ${w.detail('password')} of ${w.whom}`,
  }),
  'directory-password.expired': event({
    details: v.object({ password: v.number() }),
    touches: 'services',
    sentence: (w) => `Directory password ${w.detail('password')} of ${w.whom} expired`,
  }),
  'directory-password.token-set': event({
    details: v.object({ token: v.picklist(['on', 'off']) }),
    touches: 'services',
    sentence: (w) =>
      `${w.who} turned ${w.detail('token')} their authentication token as a directory password`,
  }),

  'subscription.started': event({
    details: v.object({ service: v.string() }),
    touches: 'services',
    sentence: (w) => `${w.who} subscribed ${w.whom} to ${w.detail('service')}`,
    webhook: {
      name: 'subscription.started',
      summary: 'Someone subscribed to a service',
      details: ['service'],
    },
  }),
  'subscription.ended': event({
    details: v.object({ service: v.string() }),
    touches: 'services',
    sentence: (w) => `${w.who} unsubscribed ${w.whom} from ${w.detail('service')}`,
    webhook: {
      name: 'subscription.ended',
      summary: 'Someone unsubscribed from a service',
      details: ['service'],
    },
  }),
  'access-token.issued': event({
    details: v.object({ ...token, groups: names, expires: v.string() }),
    touches: 'nothing',
    sentence: (w) => `${w.who} issued access token ${w.detail('token')} to ${w.whom}`,
  }),
  'access-token.revoked': event({
    details: v.object({ ...token, lost: v.optional(v.string()) }),
    touches: 'nothing',
    sentence: (w) => `${w.who} revoked access token ${w.detail('token')} of ${w.whom}`,
  }),
  'sync.retried': event({
    details: v.object({ integration: v.string(), jobs: v.number() }),
    touches: 'nothing',
    sentence: (w) => `${w.who} retried the jobs for ${w.detail('integration')}`,
  }),
};
