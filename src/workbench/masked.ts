import { isRecord } from '#model/validate.ts';

const SECRET_FIELDS = new Set([
  'answer',
  'challenge',
  'code',
  'passcode',
  'pin',
  'secret',
  'seed',
  'token',
  'uri',
]);

/** A copy in which the text of every secret field is hidden. */
export function masked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(masked);
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([field, inner]) => {
    const isSecret = SECRET_FIELDS.has(field) && typeof inner === 'string' && inner !== '';
    return [field, isSecret ? '********' : masked(inner)];
  });
  return Object.fromEntries(entries);
}
