import * as v from 'valibot';
import { event, names } from './event.ts';

export const ACCOUNT_EVENTS = {
  'account.created': event({
    details: v.object({
      after: v.object({ email: v.string(), authenticationType: v.string() }),
      status: v.optional(v.string()),
      reason: v.optional(v.string()),
      ends_on: v.optional(v.string()),
      is_service_account: v.optional(v.literal(true)),
    }),
    personal: ['after'],
    touches: 'services',
    sentence: (w) =>
      `${w.who} created the ${w.detail('is_service_account') === 'true' ? 'service ' : ''}account ${w.whom}`,
    webhook: {
      name: 'account.created',
      summary: 'An account was created',
      details: ['status', 'is_service_account'],
    },
  }),
  'account.updated': event({
    details: v.object({ fields: names }),
    touches: 'services',
    sentence: (w) => `${w.who} updated the profile of ${w.whom}: ${w.detail('fields')}`,
    webhook: { name: 'account.updated', summary: 'A profile was edited', details: ['fields'] },
  }),
  'account.renamed': event({
    details: v.object({ before: v.string(), after: v.string() }),
    personal: ['before', 'after'],
    touches: 'services',
    sentence: (w) =>
      `${w.who} corrected the name of ${w.whom} from ${w.detail('before')} to ${w.detail('after')}`,
    webhook: {
      name: 'account.renamed',
      summary: "A person's name was corrected",
      sentence: (w) => `${w.who} corrected the name of ${w.whom}`,
    },
  }),
  'account.readdressed': event({
    details: v.object({ before: v.string(), after: v.string() }),
    personal: ['before', 'after'],
    touches: 'services',
    sentence: (w) =>
      `${w.who} changed the address of ${w.whom} from ${w.detail('before')} to ${w.detail('after')}`,
    webhook: {
      name: 'account.email_changed',
      summary: 'An email address was changed',
      sentence: (w) => `${w.who} changed the address of ${w.whom}`,
    },
  }),
  'account.linked': event({
    details: v.object({ userName: v.string(), externalId: v.nullable(v.string()) }),
    personal: ['userName', 'externalId'],
    touches: 'nothing',
    sentence: (w) =>
      `${w.who} gave ${w.whom} the SCIM userName ${w.detail('userName')} and externalId ${w.detail('externalId')}`,
  }),
  'account.renewed': event({
    details: v.object({ before: v.string(), after: v.string(), reason: v.string() }),
    personal: ['reason'],
    touches: 'services',
    sentence: (w) => `${w.who} renewed the account ${w.whom}`,
    webhook: { name: 'account.renewed', summary: 'An account was renewed' },
  }),
  'account.end-set': event({
    details: v.object({ before: v.nullable(v.string()), after: v.nullable(v.string()) }),
    touches: 'services',
    sentence: (w) =>
      /^\d/.test(w.detail('after'))
        ? `${w.who} set the account ${w.whom} to end on ${w.detail('after')}`
        : `${w.who} removed the end date of the account ${w.whom}`,
    webhook: {
      name: 'account.end_date_changed',
      summary: "An account's end date was changed",
      details: ['before', 'after'],
    },
  }),
  'account.inactivity-warned': event({
    details: v.object({ day: v.string() }),
    touches: 'services',
    sentence: (w) => `${w.who} warned ${w.whom} of a lock for inactivity on ${w.detail('day')}`,
  }),
  'account.locked': event({
    details: v.object({ before: v.string(), after: v.string(), reason: v.string() }),
    personal: ['reason'],
    touches: 'services',
    sentence: (w) => `${w.who} locked the account ${w.whom}${w.cause}`,
    webhook: { name: 'account.locked', summary: 'An account was locked' },
  }),
  'account.disabled-in-feed': event({
    details: v.object({}),
    touches: 'nothing',
    sentence: (w) => `${w.who} reported the account ${w.whom} as inactive, while it was locked already`,
  }),
  'account.unlocked': event({
    details: v.object({ before: v.string(), after: v.string(), reason: v.string() }),
    personal: ['reason'],
    touches: 'services',
    sentence: (w) => `${w.who} unlocked the account ${w.whom}${w.cause}`,
    webhook: { name: 'account.unlocked', summary: 'An account was unlocked' },
  }),
  'account.closed': event({
    details: v.object({ before: v.string(), after: v.string(), reason: v.string() }),
    personal: ['reason'],
    touches: 'services',
    sentence: (w) => `${w.who} closed the account ${w.whom}${w.cause}`,
    webhook: { name: 'account.closed', summary: 'An account was closed' },
  }),
  'account.recovered': event({
    details: v.object({}),
    touches: 'services',
    sentence: (w) => `${w.who} recovered the site admin ${w.whom}`,
  }),
  'role.granted': event({
    details: v.object({ role: v.string() }),
    touches: 'services',
    sentence: (w) => `${w.who} gave ${w.whom} the role ${w.detail('role')}`,
    webhook: { name: 'role.granted', summary: 'A site role was given', details: ['role'] },
  }),
  'role.withdrawn': event({
    details: v.object({ role: v.string() }),
    touches: 'services',
    sentence: (w) => `${w.who} took the role ${w.detail('role')} from ${w.whom}`,
    webhook: { name: 'role.withdrawn', summary: 'A site role was taken away', details: ['role'] },
  }),
};
