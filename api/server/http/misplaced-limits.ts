import { isRecord } from '#model/validate.ts';
import { invalidInput } from '#server/base/refusal.ts';

const lettersOf = (name: string): string => name.replaceAll(/[-_]/g, '').toLowerCase();

/** A field that a call does not know is ignored. Without one of these, the call would do more than was meant. */
const LIMITS = new Map(['dry_run', 'read_only', 'ends_on'].map((name) => [lettersOf(name), name]));
const UNSET = new Set<unknown>([undefined, null, false, 'false']);

/** An empty date is none, but a flag with no value, as in `?dry_run`, is on. */
const isUnset = (limit: string, value: unknown): boolean =>
  UNSET.has(value) || (limit === 'ends_on' && value === '');

/**
 * Refuses a limit that was sent under another spelling, or in the part of the request that the call leaves `unread`.
 * Also refuses a dry run of a call that has none.
 */
export function refuseMisplacedLimits(schema: object, input: Record<string, unknown>, unread: unknown): void {
  const known = 'entries' in schema && isRecord(schema.entries) ? schema.entries : {};
  for (const [name, value] of [...Object.entries(input), ...Object.entries(isRecord(unread) ? unread : {})]) {
    const limit = LIMITS.get(lettersOf(name));
    if (!limit || isUnset(limit, value)) continue;
    if (limit in known && isUnset(limit, input[limit]))
      throw invalidInput({ [name]: `Nothing was done. Send ${limit} in the body, with that spelling.` });
    // The others may come with a record that was read and is sent back whole.
    if (limit === 'dry_run' && !(limit in known))
      throw invalidInput({ [name]: 'Nothing was done. This call has no dry run.' });
  }
}
