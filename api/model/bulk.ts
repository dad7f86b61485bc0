import * as v from 'valibot';
import { dayField } from './days.ts';
import { GROUP_ROLES } from './groups/group-names.ts';
import { doubtfulWordIn, pastedAccounts } from './pasted-people.ts';
import { requiredParagraph } from './text-rules.ts';

export const MOST_ITEMS = 200;
export const PASTE_LIMIT = 30_000;

/** One for each item, in the order given. `error` is null where it was done. */
export const bulkResultSchema = v.object({ item: v.string(), error: v.nullable(v.string()) });
export type BulkResult = v.InferOutput<typeof bulkResultSchema>;

const NO_ONE = 'Please enter at least one username or email address.';

export const pastedMembersSchema = v.object({
  people: v.config(
    v.pipe(
      requiredParagraph(NO_ONE, PASTE_LIMIT),
      v.check((text) => pastedAccounts(text).length > 0, NO_ONE),
      v.check(
        (text) => doubtfulWordIn(text) === undefined,
        ({ input }) =>
          `"${doubtfulWordIn(input)}" could be part of a name. Leave names out, and write usernames in lower case.`,
      ),
      v.check(
        (text) => pastedAccounts(text).length <= MOST_ITEMS,
        `At most ${MOST_ITEMS} people can be added at once.`,
      ),
    ),
    { abortPipeEarly: true },
  ),
  role: v.optional(v.picklist(GROUP_ROLES), 'user'),
  ends_on: v.optional(dayField, ''),
});
