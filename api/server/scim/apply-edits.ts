import { NoTarget, ScimError, scimPatch, type ScimPatchOperation, type ScimResource } from 'scim-patch';
import { type Edit, partOf } from './edits.ts';
import { invalidValue, ScimRefusal } from './errors.ts';
import { namesIn, parseFilter } from './filter.ts';
import type { Attribute } from './resource-types.ts';
import { type Json, valueAt } from './values.ts';

/** The library compares each entry that is added with every other. */
const MOST_ENTRIES = 100;

/** The library would take a misspelt name for one that matches nothing, and the edit would seem to have been made. */
function checkFilter(attribute: Attribute, filter: string): void {
  const unknown = namesIn(parseFilter(filter)).find((name) => partOf(attribute, name) === 'unknown');
  if (unknown) throw new ScimRefusal('invalidPath', `An entry of ${attribute.name} has no ${unknown}.`);
}

function pathOf({ attribute, filter, subAttribute }: Edit): string {
  if (filter) checkFilter(attribute, filter);
  // The library minds the case of values, and a type is the same in any.
  const choice = filter?.replaceAll(/\btype\s+eq\s+"\w*"/gi, (comparison) => comparison.toLowerCase());
  return attribute.name + (choice ? `[${choice}]` : '') + (subAttribute ? `.${subAttribute.name}` : '');
}

function patched(resource: Json, operation: ScimPatchOperation): void {
  try {
    // The library wants `meta` and `schemas` in the type, and reads neither.
    scimPatch(resource as Json & ScimResource, [operation], {
      mutateDocument: true,
      treatMissingAsAdd: true,
    });
  } catch (error) {
    // Nothing matches, so there is nothing to remove. A refusal would lose a lock that came with it.
    if (error instanceof ScimError && operation.op === 'remove') return;
    if (error instanceof NoTarget) throw new ScimRefusal('noTarget', `Nothing matches ${operation.path}.`);
    if (error instanceof ScimError)
      throw new ScimRefusal('invalidPath', `This path cannot be used: ${operation.path}.`);
    throw error;
  }
}

/** The library removes a listed entry only if all its parts are given. Feeds give the value, or only the type. */
function withoutListed(entries: unknown[], listed: unknown[]): unknown[] {
  const matches = (entry: unknown, other: unknown): boolean => {
    const part = valueAt(other, 'value') === undefined ? 'type' : 'value';
    return valueAt(entry, part) === valueAt(other, part);
  };
  return entries.filter((entry) => !listed.some((other) => matches(entry, other)));
}

/** `resource` has an extension's attributes beside its own, and is left as it is. */
export function applyEdits(resource: Json, edits: Edit[]): Json {
  const result = structuredClone(resource);
  for (const edit of edits) {
    const { op, attribute, value } = edit;
    const { name } = attribute;
    if (attribute.multiValued) {
      const entries = [result[name] ?? []].flat();
      if (entries.length + [value].flat().length > MOST_ENTRIES)
        throw invalidValue(name, `Must have at most ${MOST_ENTRIES} entries`);
      // For a path such as `phoneNumbers.value`, which sets that part of each entry and so needs one.
      result[name] = entries.length === 0 && edit.subAttribute && !edit.filter ? [{}] : entries;
      if (op === 'remove' && Array.isArray(value)) {
        result[name] = withoutListed(entries, value);
        continue;
      }
    }
    patched(result, { op, path: pathOf(edit), value });
  }
  return result;
}
