import * as v from 'valibot';
import { event, names } from './event.ts';

const search = {
  person: v.string(),
  group: v.string(),
  action: v.string(),
  from: v.string(),
  to: v.string(),
  after: v.optional(v.number()),
};
const part = { records: v.string(), after: v.optional(v.string()) };
const listPart = v.object({ filters: names, term: v.string(), rows: v.number() });

export const AUDIT_EVENTS = {
  'audit.exported': event({
    details: v.object(search),
    personal: ['person'],
    touches: 'nothing',
    sentence: (w) => `${w.who} exported records of the audit log`,
  }),
  'audit.export-continued': event({
    details: v.object(search),
    personal: ['person'],
    touches: 'nothing',
    sentence: (w) => `${w.who} exported further records of the audit log`,
  }),
  'audit.refusals-capped': event({
    details: v.object({ about: v.string(), until: v.string() }),
    personal: ['about'],
    touches: 'nothing',
    sentence: (w) =>
      `Too many refusals for ${w.detail('about')}: no more are recorded until ${w.detail('until')}`,
  }),
  'site.hardening-set': event({
    details: v.object({ after: v.picklist(['on', 'off']) }),
    touches: 'everyone',
    sentence: (w) => `The site was started with hardening turned ${w.detail('after')}`,
  }),
  'site.second-factor-set': event({
    details: v.object({ after: v.string() }),
    touches: 'everyone',
    sentence: (w) => `The site was started with the second factor set to ${w.detail('after')}`,
  }),
  'site.checklist-dismissed': event({
    details: v.object({}),
    touches: 'nothing',
    sentence: (w) => `${w.who} dismissed the set-up checklist`,
  }),
  'call.refused': event({
    details: v.object({ call: v.string(), why: v.string() }),
    personal: ['call'],
    touches: 'nothing',
    sentence: (w) => `${w.who} was refused ${w.detail('call')}`,
  }),
  'export.started': event({
    details: v.object(part),
    touches: 'nothing',
    sentence: (w) => `${w.who} exported the ${w.detail('records')}`,
  }),
  'export.continued': event({
    details: v.object(part),
    touches: 'nothing',
    sentence: (w) => `${w.who} exported a further part of the ${w.detail('records')}`,
  }),
  'accounts.exported': event({
    details: listPart,
    personal: ['term'],
    touches: 'nothing',
    sentence: (w) => `${w.who} exported a list of accounts`,
  }),
  'accounts.export-continued': event({
    details: listPart,
    personal: ['term'],
    touches: 'nothing',
    sentence: (w) => `${w.who} exported a further part of a list of accounts`,
  }),
  'members.exported': event({
    details: listPart,
    personal: ['term'],
    touches: 'nothing',
    sentence: (w) => `${w.who} exported the members of ${w.group}`,
  }),
  'members.export-continued': event({
    details: listPart,
    personal: ['term'],
    touches: 'nothing',
    sentence: (w) => `${w.who} exported further members of ${w.group}`,
  }),
  'secret.rotated': event({
    /** The last record under the old secret, as `gatehouse audit verify --head` takes it. */
    details: v.object({ head: v.string() }),
    touches: 'nothing',
    sentence: () => "The site's secret was rotated",
  }),
};
