import { setImmediate as letOthersRun } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  type DirectorySession,
  FOREIGN,
  type Found,
  type GroupEntry,
  type PersonEntry,
} from '#server/adapters/ldap/directory.ts';
import type { Core } from '#server/core/change.ts';
import { type DirectoryPerson, findDirectoryPerson } from '#server/store/access/directory-people.ts';
import { lacking, type Step } from './steps.ts';
import { namesInFamily, wantedFamily, wantedGroupsOf, wantedPerson } from './wanted.ts';

/** Up to this many people are looked up one by one. For more, one listing is quicker. */
const FEW_PEOPLE = 200;

function personSteps(
  core: Core,
  username: string,
  held: Found<PersonEntry>,
  person?: DirectoryPerson,
): Step[] {
  const entry = person && wantedPerson(core, person);
  const isSettled = held === FOREIGN ? !entry : isDeepStrictEqual(held, entry);
  return isSettled ? [] : [{ person: username, entry }];
}

/** The person's own entry, without their groups. */
export async function planPerson(core: Core, session: DirectorySession, username: string): Promise<Step[]> {
  const held = await session.readPerson(username);
  return personSteps(core, username, held, await findDirectoryPerson(core.db, username));
}

/** It reads no group's members, so its cost does not depend on their size. */
export async function planAccount(core: Core, session: DirectorySession, username: string): Promise<Step[]> {
  const held = await session.readPerson(username);
  const heldGroups = await session.listGroups({ member: username });
  const person = await findDirectoryPerson(core.db, username);
  // Whoever has a foreign entry's password must not come by this account's groups.
  const groups = person && held !== FOREIGN ? await wantedGroupsOf(core, person) : [];
  return [
    ...lacking(heldGroups, groups).map((group) => ({ group, edit: { remove: [username] } })),
    // Before joining, or `memberOf` would be missing from a new entry.
    ...personSteps(core, username, held, person),
    ...lacking(groups, heldGroups).map((group) => ({ group, edit: { add: [username] } })),
  ];
}

async function withOwnEntry(session: DirectorySession, usernames: Set<string>): Promise<Set<string>> {
  if (usernames.size > FEW_PEOPLE) return new Set((await session.listPeople()).keys());
  const own = new Set<string>();
  for (const username of usernames)
    if (typeof (await session.readPerson(username)) === 'object') own.add(username);
  return own;
}

interface Difference {
  group: string;
  edit?: { description?: string; add: string[]; remove: string[] };
}

function differenceOf(group: string, held?: GroupEntry, wanted?: GroupEntry): Difference[] {
  if (!wanted) return held ? [{ group }] : [];
  const edit = {
    description: held?.description === wanted.description ? undefined : wanted.description,
    add: lacking(wanted.members, held?.members ?? []),
    remove: lacking(held?.members ?? [], wanted.members),
  };
  return [{ group, edit }];
}

/** `listed` has the family's names that the directory was seen to hold, and `seen` people who are known to have entries. */
export async function planFamily(
  core: Core,
  session: DirectorySession,
  family: string,
  listed: string[],
  seen: ReadonlySet<string> = new Set(),
): Promise<Step[]> {
  const offered = await namesInFamily(core, family);
  const names = [...offered, ...lacking(listed, offered)];
  const found = await Promise.all(names.map((name) => session.readGroup(name)));
  const wantedEntries = await wantedFamily(core, family);

  const steps: Difference[] = [];
  for (const [index, group] of names.entries()) {
    const held = typeof found[index] === 'object' ? found[index] : undefined;
    steps.push(...differenceOf(group, held, wantedEntries.get(group.toLowerCase())));
    // One group can have tens of thousands of members.
    await letOthersRun();
  }
  // Someone with no entry yet is left to their own job, which writes the entry first.
  const unseen = steps.flatMap(({ edit }) => edit?.add ?? []).filter((username) => !seen.has(username));
  const own = await withOwnEntry(session, new Set(unseen));
  return steps.flatMap(({ group, edit }): Step[] => {
    if (!edit) return [{ group }];
    const add = edit.add.filter((username) => seen.has(username) || own.has(username));
    const isSettled = edit.description === undefined && add.length + edit.remove.length === 0;
    return isSettled ? [] : [{ group, edit: { ...edit, add } }];
  });
}
