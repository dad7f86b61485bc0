import { isRecord } from '#model/validate.ts';
import { invalidInput } from '#server/base/refusal.ts';

/** A field that a call does not know is ignored. Without one of these, the call would do more than was meant. */
const LIMITS = ['dry_run', 'read_only', 'ends_on'];
const NO_LIMIT = new Set<unknown>([undefined, null, '', false, 'false']);

const lettersOf = (name: string): string => name.replaceAll(/[-_]/g, '').toLowerCase();

/** Refuses a limit that the call takes, if it was sent under another spelling or in the query. */
export function refuseMisplacedLimits(schema: object, body: Record<string, unknown>, query: unknown): void {
  const known = 'entries' in schema && isRecord(schema.entries) ? schema.entries : {};
  for (const limit of LIMITS) {
    if (!(limit in known) || !NO_LIMIT.has(body[limit])) continue;
    const sent = [...Object.entries(body), ...Object.entries(query ?? {})];
    const [name] =
      sent.find(([key, value]) => lettersOf(key) === lettersOf(limit) && !NO_LIMIT.has(value)) ?? [];
    if (name)
      throw invalidInput({ [name]: `Nothing was done. Send ${limit} in the body, with that spelling.` });
  }
}
