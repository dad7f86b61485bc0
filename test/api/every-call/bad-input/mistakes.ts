import fc from 'fast-check';
import { isRecord } from '#model/validate.ts';
import {
  HUGE_WORD,
  INHERITED_NAMES,
  LONE_SURROGATE,
  NUL,
  oddCharacter,
  oddText,
  oddValue,
} from './odd-values.ts';

/** The way to a value in an input, such as `['address', 'city']` or `['requests', 0, 'id']`. */
type Place = (string | number)[];

export type Mistake = { at: Place } & (
  | { make: 'missing' | 'twice' }
  | { make: 'replaced'; by: unknown }
  | { make: 'spliced'; with: string; index: number }
);

/** Every place that the schema reads, whether or not the valid call fills it. */
export function placesIn(schema: unknown, at: Place = []): Place[] {
  if (!isRecord(schema)) return [];
  if (schema.wrapped) return placesIn(schema.wrapped, at);
  const parts: [string | number, unknown][] = schema.item
    ? [[0, schema.item]]
    : Object.entries(schema.entries ?? {});
  return parts.flatMap(([key, part]) => [[...at, key], ...placesIn(part, [...at, key])]);
}

/** Fields that other calls read, and that this one must pass over. */
const extraName = fc.oneof(fc.constantFrom('id', 'username', 'status', 'roles', ...INHERITED_NAMES), oddText);

export function mistakeAmong(places: Place[]): fc.Arbitrary<Mistake> {
  const objects = [[], ...places.map((place) => place.slice(0, -1))];
  const beside = fc.tuple(fc.constantFrom(...objects), extraName).map(([place, name]) => [...place, name]);
  const extra = fc.record({ at: beside, make: fc.constant('replaced'), by: oddValue });
  if (places.length === 0) return extra;
  const at = fc.constantFrom(...places);
  const spliced = fc.record({ at, make: fc.constant('spliced'), with: oddCharacter, index: fc.nat(12) });
  return fc.oneof(
    { weight: 6, arbitrary: fc.record({ at, make: fc.constant('replaced'), by: oddValue }) },
    { weight: 2, arbitrary: spliced },
    fc.record({ at, make: fc.constantFrom('missing', 'twice') }),
    extra,
  );
}

/** Tried at every place, whatever the seed: what no database can keep, and what is too long to answer in full. */
export function surestMistakes(at: Place): Mistake[] {
  return [
    ...[NUL, LONE_SURROGATE, HUGE_WORD].map((text): Mistake => ({
      at,
      make: 'spliced',
      with: text,
      index: 1,
    })),
    { at, make: 'replaced', by: '<long array>' },
  ];
}

function spoil(value: unknown, mistake: Mistake): unknown {
  switch (mistake.make) {
    case 'missing':
      return undefined;
    case 'twice':
      return Array.isArray(value) ? [...value, ...value] : [value ?? 1, value ?? 1];
    case 'replaced':
      return mistake.by;
    case 'spliced': {
      const text = typeof value === 'string' ? value : 'ab';
      return text.slice(0, mistake.index) + mistake.with + text.slice(mistake.index);
    }
  }
}

/** A copy of the input with the mistake in it. */
export function withMistake(input: unknown, mistake: Mistake, [key, ...deeper] = mistake.at): unknown {
  if (key === undefined) return spoil(input, mistake);
  if (key === 0) {
    const [first, ...others] = Array.isArray(input) ? input : [];
    return [withMistake(first, mistake, deeper) ?? null, ...others];
  }
  const fields = isRecord(input) ? input : {};
  return { ...fields, [key]: withMistake(fields[key], mistake, deeper) };
}
