import * as v from 'valibot';
import { event, names } from './event.ts';

const redaction = v.object({
  sequence: v.number(),
  /** What was blanked: personal details, and `source`. */
  fields: names,
  /** Signs the record as it was left. */
  digest: v.string(),
  /** Signs it as it was found, where that was not as its hash says. An earlier redaction must have left it so. */
  found: v.optional(v.string()),
});
export type Redaction = v.InferOutput<typeof redaction>;

export const ERASURE_EVENTS = {
  'account.erased': event({
    details: v.object({ reason: v.string() }),
    personal: ['reason'],
    touches: 'services',
    sentence: (w) => `${w.who} erased the account ${w.whom}${w.cause}`,
    webhook: { name: 'account.erased', summary: 'An account was erased' },
  }),
  'application.erased': event({
    details: v.object({ application: v.number(), reason: v.string() }),
    personal: ['reason'],
    touches: 'nothing',
    sentence: (w) => `${w.who} erased the account request ${w.detail('application')} of ${w.whom}${w.cause}`,
  }),
  'audit.redacted': event({
    details: v.object({ count: v.number(), records: v.array(redaction) }),
    touches: 'nothing',
    sentence: (w) => `${w.who} redacted ${w.detail('count')} of the audit log's records, to erase ${w.whom}`,
  }),
  'account.downloaded': event({
    details: v.object({}),
    touches: 'nothing',
    sentence: (w) => `${w.whom} downloaded their data`,
  }),
};
