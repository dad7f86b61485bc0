import type { AnyEventObject } from 'xstate';
import type { Move } from '#machines/simulation.ts';
import type { Failure } from '#model/failure.ts';
import { isRecord } from '#model/validate.ts';

const MASK = '********';

/**
 * The fields that are known to hold no secret: those that a guard reads, and those that a screen needs to make sense.
 * An entry is a field's name, `parent.field` or `parent.*`. A call's output is a field with the call's name.
 */
const SHOWN = new Set(
  [
    // Choices.
    'type purpose userType method methods listMethods authenticationType use platform records subscription',
    // Failures.
    'failure.code failure.message fields.* factors prompt',
    // People and groups.
    'username email name first_name last_name permissions status existing.kind inviter_name group_name role',
    // Sites, services and tokens.
    'agreement origin before.id change.id rows.id label description suffix people groups loses seconds',
    // An import's report, without the file's cells. Its headings are cells too, if it lacks a header row.
    'report.rows importFile.rows to_add unchanged added total count row',
    'headings.column columns.column column_names preview.columns',
  ].flatMap((line) => line.split(' ')),
);

/** These are shown up to their query or fragment, which is where a link keeps its secret. */
const ADDRESSES = new Set(['redirect', 'detour', 'destination']);

/** A copy in which all other text and numbers are hidden. Empty text stays empty, as guards tell the two apart. */
export function masked(value: unknown, field = '', parent = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => masked(item, field, parent));
  if (isRecord(value))
    return Object.fromEntries(
      Object.entries(value).map(([name, inner]) => [name, masked(inner, name, field)]),
    );
  if (value === '' || value === null || value === undefined || typeof value === 'boolean') return value;
  if (typeof value === 'string' && ADDRESSES.has(field)) return value.replace(/[?#].*/s, '');
  return [field, `${parent}.${field}`, `${parent}.*`].some((entry) => SHOWN.has(entry)) ? value : MASK;
}

/** A RADIUS server words its own challenge, and may put a new PIN in it. */
function maskedFailure(failure: Failure): Failure {
  const shown = masked(failure, 'failure') as Failure;
  return failure.challenge !== undefined && !failure.factors ? { ...shown, message: MASK } : shown;
}

export function maskedMove(move: Move): Move {
  if ('send' in move) return { send: masked(move.send) as AnyEventObject };
  if ('resolve' in move) return { ...move, output: masked(move.output, move.resolve) };
  return { ...move, failure: maskedFailure(move.failure) };
}

/** Anyone may read the configuration, so it is left whole. */
export function maskedInput(input: unknown): unknown {
  return isRecord(input) ? { ...(masked(input) as object), site: input.site } : masked(input);
}
