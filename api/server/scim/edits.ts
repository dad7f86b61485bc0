import { isRecord } from '#model/validate.ts';
import { invalidValue, ScimRefusal } from './errors.ts';
import {
  type Attribute,
  EXTERNAL_ID,
  PASSED_OVER_PARTS,
  type ResourceType,
  schemasOf,
  withoutSchema,
} from './resource-types.ts';
import { type Json, sameName, valueAt } from './values.ts';

// Feeds say the same thing in many ways. Whatever a POST, a PUT or a PATCH says becomes a list of plain edits here.

const OPS = ['add', 'replace', 'remove'] as const;
type Op = (typeof OPS)[number];

const MOST_OPERATIONS = 1000;

interface Target {
  attribute: Attribute;
  /** Chooses among the attribute's values. */
  filter?: string;
  subAttribute?: Attribute;
}

/** Of one attribute that Gatehouse keeps. For the whole of a multi-valued attribute, `value` is a list. */
export interface Edit extends Target {
  op: Op;
  value: unknown;
}

const CORE_URN = /^urn:ietf:params:scim:schemas:core:/i;
const PATH = /^([\w$-]+)(?:\[(.+)\])?(?:\.([\w$-]+))?$/;

const named = (attributes: Attribute[] | undefined, name: string): Attribute | undefined =>
  attributes?.find((attribute) => sameName(attribute.name, name));

const includes = (names: string[], name: string): boolean => names.some((each) => sameName(each, name));

/** `unknown` is a name that no standard schema has, and `passed-over` one that Gatehouse does not keep. */
export function partOf({ subAttributes }: Attribute, name: string): Attribute | 'passed-over' | 'unknown' {
  return named(subAttributes, name) ?? (includes(PASSED_OVER_PARTS, name) ? 'passed-over' : 'unknown');
}

function targetOf(type: ResourceType, path: string): Target | 'passed-over' | 'read-only' | 'unknown' {
  const local = withoutSchema(type, path);
  if (CORE_URN.test(local)) return 'unknown';
  if (/^(urn|https?):/i.test(local)) return 'passed-over';
  const [, name = '', filter, subName] = PATH.exec(local) ?? [];
  if (includes(type.readOnly, name)) return 'read-only';
  if (includes(type.passedOver, name)) return 'passed-over';
  const attribute = named([EXTERNAL_ID, ...schemasOf(type).flatMap(({ attributes }) => attributes)], name);
  if (!attribute || (filter && !attribute.multiValued) || (subName && !attribute.subAttributes))
    return 'unknown';
  if (!subName) return { attribute, filter };
  const subAttribute = partOf(attribute, subName);
  return typeof subAttribute === 'string' ? subAttribute : { attribute, filter, subAttribute };
}

function objectOf(name: string, value: unknown): Json {
  if (isRecord(value)) return value;
  throw invalidValue(name, 'Must be an object');
}

/** The sub-attributes that Gatehouse keeps, each with its value. */
function partsOf({ name, subAttributes = [] }: Attribute, value: unknown): [Attribute, unknown][] {
  const sent = objectOf(name, value);
  return subAttributes
    .map((part): [Attribute, unknown] => [part, valueAt(sent, part.name)])
    .filter(([, each]) => each !== undefined);
}

function entriesOf(attribute: Attribute, value: unknown): Json[] {
  return [value]
    .flat()
    .map((entry) => Object.fromEntries(partsOf(attribute, entry).map(([{ name }, each]) => [name, each])));
}

const isWholeList = ({ attribute, filter, subAttribute }: Target): boolean =>
  attribute.multiValued === true && !filter && !subAttribute;

function editsAt(op: Op, target: Target, value: unknown): Edit[] {
  const { attribute, subAttribute } = target;
  if (op === 'remove')
    return [
      {
        ...target,
        op,
        value: isWholeList(target) && value !== undefined ? entriesOf(attribute, value) : undefined,
      },
    ];
  if (isWholeList(target)) return [{ ...target, op, value: entriesOf(attribute, value ?? []) }];
  if (value === null) return editsAt('remove', target, undefined);
  if (attribute.subAttributes && !subAttribute)
    return partsOf(attribute, value).flatMap(([part, each]) =>
      editsAt(op, { ...target, subAttribute: part }, each),
    );
  if (typeof value === 'object')
    throw invalidValue([attribute.name, subAttribute?.name ?? []].flat().join('.'), 'Must be a single value');
  return [{ ...target, op, value }];
}

/** An object's paths with their values. An extension's attributes are beneath its URN. */
function pathsIn(type: ResourceType, object: Json): [string, unknown][] {
  return Object.entries(object).flatMap(([key, value]): [string, unknown][] =>
    isSchemaOf(type, key) ? Object.entries(objectOf(key, value ?? {})) : [[key, value]],
  );
}

function isSchemaOf(type: ResourceType, path: string): boolean {
  return schemasOf(type).some(({ id }) => sameName(id, path));
}

/** What a POST or a PUT leaves out stays as it is. */
export function editsOfResource(type: ResourceType, body: unknown, required: string): Edit[] {
  if (!isRecord(body)) throw new ScimRefusal('invalidSyntax', 'The body must be a JSON object.');
  const edits = pathsIn(type, body).flatMap(([path, value]) => {
    const target = targetOf(type, path);
    return typeof target === 'string' ? [] : editsAt('replace', target, value);
  });
  if (!edits.some(({ attribute }) => attribute.name === required))
    throw invalidValue(required, 'This is required');
  return limited(edits);
}

function editsOfPath(type: ResourceType, op: Op, path: string, value: unknown): Edit[] {
  const target = targetOf(type, path);
  if (target === 'unknown') throw new ScimRefusal('invalidPath', `A ${type.name} has no attribute ${path}.`);
  return typeof target === 'string' ? [] : editsAt(op, target, value);
}

/** Without its value, an operation to remove takes the whole list. A `name` only labels the operation. */
function refuseMisspeltValue(operation: unknown): void {
  const name = Object.keys(operation ?? {}).find((key) => !includes(['op', 'path', 'name'], key));
  if (name)
    throw new ScimRefusal('invalidSyntax', `An operation has no ${name}. Name what to remove in value.`);
}

const withoutNulls = (operation: unknown): Json =>
  Object.fromEntries(Object.entries(operation ?? {}).filter(([, value]) => value !== null));

function editsOfOperation(type: ResourceType, sent: unknown): Edit[] {
  const sentOp = valueAt(sent, 'op');
  const op = OPS.find((each) => typeof sentOp === 'string' && sameName(each, sentOp));
  if (!op) throw new ScimRefusal('invalidSyntax', 'Each operation needs an op: add, replace or remove.');
  // Some feeds write null for what is unset, and a refusal would lose a user's lock. In a group, a null in place of
  // the list that was meant must not remove every member.
  const operation = op === 'remove' && type.name === 'User' ? withoutNulls(sent) : sent;
  const [sentPath, value] = ['path', 'value'].map((name) => valueAt(operation, name));
  if (op !== 'remove' && value === undefined) throw invalidValue('value', `An operation to ${op} needs one`);
  const path = sentPath ?? '';
  if (typeof path !== 'string') throw new ScimRefusal('invalidPath', 'A path must be text.');

  if (op === 'remove' && (path === '' || sameName(type.schema.id, path)))
    throw new ScimRefusal('noTarget', 'An operation to remove needs a path to an attribute.');
  const extension = type.extensions.find(({ id }) => sameName(id, path));
  if (op === 'remove' && extension)
    return extension.attributes.flatMap((attribute) => editsAt(op, { attribute }, undefined));
  // Okta repeats the id in such an object, so a read-only attribute is passed over there.
  if (path === '' || isSchemaOf(type, path))
    return pathsIn(type, objectOf('value', value)).flatMap(([key, each]) => editsOfPath(type, op, key, each));
  if (targetOf(type, path) === 'read-only') throw new ScimRefusal('mutability', `${path} cannot be changed.`);
  const edits = editsOfPath(type, op, path, value);
  if (value === undefined && edits.some(isWholeList)) refuseMisspeltValue(operation);
  return edits;
}

function limited<Item>(operations: Item[]): Item[] {
  if (operations.length <= MOST_OPERATIONS) return operations;
  throw invalidValue('Operations', `One call can make at most ${MOST_OPERATIONS}`);
}

export function editsOfPatch(type: ResourceType, body: unknown): Edit[] {
  const operations = valueAt(body, 'Operations');
  if (!Array.isArray(operations) || operations.length === 0)
    throw new ScimRefusal('invalidSyntax', 'A patch needs Operations, a list of at least one.');
  return limited(limited(operations).flatMap((operation) => editsOfOperation(type, operation)));
}
