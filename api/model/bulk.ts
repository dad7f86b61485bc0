import * as v from 'valibot';
import { dayField } from './days.ts';
import { GROUP_ROLES } from './groups/group-names.ts';
import { requiredParagraph } from './text-rules.ts';

export const MOST_ITEMS = 200;
export const PASTE_LIMIT = 30_000;

/** One for each item, in the order given. `error` is null where it was done. */
export const bulkResultSchema = v.object({ item: v.string(), error: v.nullable(v.string()) });
export type BulkResult = v.InferOutput<typeof bulkResultSchema>;

/** In `Reyes, Bo <bo@example.org>`, Reyes is no username. Taken for one, it could let in someone else. */
function withoutSurnames(parts: string[]): string[] {
  const isNamedAddress = (part = ''): boolean => /^[^<@]+</.test(part.trim());
  return parts.filter((part, index) => part.includes('@') || !isNamedAddress(parts[index + 1]));
}

/** A spreadsheet's row has names beside its one address, and they are no usernames either. */
function withoutOtherCells(line: string): string {
  const [address, another] = line.split('\t').filter((cell) => cell.includes('@'));
  return address !== undefined && another === undefined ? address : line;
}

/** Usernames and addresses, each once, as a spreadsheet's column or a mail's To line gives them. */
export function peopleIn(pasted: string): string[] {
  const people = pasted
    .replaceAll(/"[^"\n]{0,200}"(?=\s*<)/g, '')
    .split(/[\n\r]/)
    .flatMap((line) => withoutOtherCells(line).split(';'))
    .flatMap((line) => withoutSurnames(line.split(',')))
    .flatMap((part) => {
      const inBrackets = [...part.matchAll(/<([^<>]+)>/g)].map(([, address = '']) => address.trim());
      return inBrackets.length > 0 ? inBrackets : part.split(/\s+/);
    });
  return [...new Set(people.map((person) => person.toLowerCase()))].filter(Boolean);
}

const NO_ONE = 'Please enter at least one username or email address.';

export const pastedMembersSchema = v.object({
  people: v.config(
    v.pipe(
      requiredParagraph(NO_ONE, PASTE_LIMIT),
      v.check((text) => peopleIn(text).length > 0, NO_ONE),
      v.check(
        (text) => peopleIn(text).length <= MOST_ITEMS,
        `At most ${MOST_ITEMS} people can be added at once.`,
      ),
    ),
    { abortPipeEarly: true },
  ),
  role: v.optional(v.picklist(GROUP_ROLES), 'user'),
  ends_on: v.optional(dayField, ''),
});
