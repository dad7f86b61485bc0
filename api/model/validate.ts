import * as v from 'valibot';

/** Messages by dotted field name, such as `address.city`. */
export type FieldErrors = Record<string, string>;

export type Validation<Value> = { valid: true; value: Value } | { valid: false; fields: FieldErrors };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Forms drop emptied fields and callers omit them. Either way the field's own message should answer. */
function withBlanks(schema: unknown, value: unknown): unknown {
  if (!isRecord(schema)) return value;
  if (schema.type === 'string') return value ?? '';
  if (schema.type === 'optional') return value ?? undefined;
  const given = value ?? {};
  if (!isRecord(schema.entries) || !isRecord(given)) return value;
  const entries = Object.entries(schema.entries).map(([key, entry]) => [key, withBlanks(entry, given[key])]);
  return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined));
}

/** For rules with no wording of their own. It never quotes the input, which may be a secret. */
function describeIssue(issue: v.BaseIssue<unknown>): string {
  if (issue.input === undefined) return 'This field is required';
  return issue.kind === 'schema' ? `Must be of type ${issue.expected}` : 'This value is not allowed';
}

/** The one way that input is checked, on both sides. Each field reports the first rule it breaks. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
): Validation<v.InferOutput<Schema>> {
  const result = v.safeParse(schema, withBlanks(schema, input), { message: describeIssue });
  if (result.success) return { valid: true, value: result.output };
  const fields: FieldErrors = {};
  for (const issue of result.issues) fields[v.getDotPath(issue) ?? ''] ??= issue.message;
  return { valid: false, fields };
}

/** Stops at the first bad item, so that a long list of them is refused quickly and briefly. */
export function listField<Item extends v.GenericSchema>(
  item: Item,
  message?: string,
): v.ArraySchema<Item, string | undefined> {
  return v.config(v.array(item, message), { abortEarly: true });
}

/**
 * Rules that involve several fields. `rules` returns a message for each field that breaks one. Unlike
 * `v.check`, it runs beside the fields' own rules, so that a form shows all that is wrong at once.
 */
export function acrossFields<Value extends Record<string, unknown>>(
  rules: (value: Value) => Partial<Record<keyof Value, string | false>>,
): v.RawCheckAction<Value> {
  return v.rawCheck(({ dataset, addIssue }) => {
    // Past this line every field has its type, even if it breaks a rule.
    if (dataset.issues?.some(({ kind }) => kind === 'schema')) return;
    const input = dataset.value as Value;
    for (const [key, message] of Object.entries(rules(input))) {
      if (message)
        addIssue({ message, path: [{ type: 'object', origin: 'value', input, key, value: input[key] }] });
    }
  });
}
