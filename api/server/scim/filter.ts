import { isValid, parseISO } from 'date-fns';
import { type Compare, type Filter, parse } from 'scim2-parse-filter';
import { singleLine } from '#model/text-rules.ts';
import { validate } from '#model/validate.ts';
import type { Condition, Field } from '#server/store/scim/conditions.ts';
import { ScimRefusal } from './errors.ts';
import { type ResourceType, withoutSchema } from './resource-types.ts';
import { sameName } from './values.ts';

const LONGEST_FILTER = 2000;

const invalidFilter = (message: string): ScimRefusal => new ScimRefusal('invalidFilter', message);

function plainLine(text: string): string {
  const line = validate(singleLine, text);
  if (line.valid) return line.value;
  throw invalidFilter('A filter must not contain control characters.');
}

export function parseFilter(text: string): Filter {
  if (text.length > LONGEST_FILTER)
    throw invalidFilter(`A filter can have at most ${LONGEST_FILTER} characters.`);
  // Before the library sees it: its time doubles with each line break in an unclosed string.
  const line = plainLine(text);
  try {
    return parse(line);
  } catch {
    throw invalidFilter(`This filter cannot be read: ${line}. Write one such as userName eq "mia".`);
  }
}

export function namesIn(filter: Filter): string[] {
  if ('filters' in filter) return filter.filters.flatMap(namesIn);
  return filter.op === 'not' ? namesIn(filter.filter) : [filter.attrPath];
}

/** The library undoes no escape but \". A lone backslash, as in CORP\mia, stays as it is. */
function unescaped(text: string): string {
  return text.replaceAll(/\\(?:[\\/]|u[\da-f]{4})/gi, (escape) => String(JSON.parse(`"${escape}"`)));
}

function operandOf({ type }: Field, { op, attrPath, compValue }: Compare): string {
  const isEquality = op === 'eq' || op === 'ne';
  if (!isEquality && (type === 'boolean' || type === 'reference'))
    throw invalidFilter(`${attrPath} can be compared only with eq or ne.`);
  if (type === 'boolean') {
    const word = String(compValue).toLowerCase();
    if (word === 'true' || word === 'false') return word;
    throw invalidFilter(`Compare ${attrPath} with true or false.`);
  }
  if (typeof compValue !== 'string') throw invalidFilter(`Compare ${attrPath} with text in double quotes.`);
  if (type !== 'dateTime') return plainLine(unescaped(compValue));
  // Without an offset, it would be read in the server's zone.
  const time = parseISO(compValue);
  if (isValid(time) && /T.*(Z|[+-][\d:]+)$/.test(compValue)) return time.toISOString();
  throw invalidFilter(`Compare ${attrPath} with a time such as "2030-01-31T09:00:00Z".`);
}

/** `fields` are the attributes that can be asked about, by their paths. */
export function conditionOf(whole: Filter, type: ResourceType, fields: Record<string, Field>): Condition {
  function fieldAt(path: string): Field {
    const found = Object.entries(fields).find(([name]) => sameName(name, withoutSchema(type, path)));
    if (found) return found[1];
    throw invalidFilter(`A filter cannot name ${path}. It can name: ${Object.keys(fields).join(', ')}.`);
  }

  function convert(filter: Filter, prefix: string): Condition {
    if ('filters' in filter)
      return { op: filter.op, conditions: filter.filters.map((each) => convert(each, prefix)) };
    if (filter.op === 'not') return { op: 'not', condition: convert(filter.filter, prefix) };
    if (filter.op === '[]') return convert(filter.valFilter, `${prefix}${filter.attrPath}.`);
    const field = fieldAt(prefix + filter.attrPath);
    if (filter.op === 'pr') return { op: 'pr', field };
    if (filter.op === 'ne') return { op: 'not', condition: convert({ ...filter, op: 'eq' }, prefix) };
    if (filter.op === 'eq' && filter.compValue === null) return { op: 'not', condition: { op: 'pr', field } };
    return { op: filter.op, field, value: operandOf(field, filter) };
  }
  return convert(whole, '');
}
