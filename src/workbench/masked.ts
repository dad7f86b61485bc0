import { isRecord } from '#model/validate.ts';

const SECRET_FIELD = /(answer|challenge|code|pin|secret|seed|token|uri)$/i;

/** A copy in which the text of every secret field is hidden. */
export function masked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(masked);
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([field, inner]) => {
    const isSecret = SECRET_FIELD.test(field) && typeof inner === 'string' && inner !== '';
    return [field, isSecret ? '********' : masked(inner)];
  });
  return Object.fromEntries(entries);
}
