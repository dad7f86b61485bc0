import { namesOfferedBy, parseGroupName } from '#model/group-names.ts';
import {
  applyDifference,
  counterpartIn,
  type Difference,
  type Holding,
} from '#model/membership-difference.ts';
import { invalidInput } from '#server/base/refusal.ts';
import type { StoredGroup } from '#server/store/groups.ts';

function ownNames(group: StoredGroup, field: keyof Difference, typed: string[]): string[] {
  const offered = new Map(namesOfferedBy(group).map((name) => [name.toLowerCase(), name]));
  const names = typed.map((name) => {
    const known = offered.get(name.toLowerCase());
    if (!known)
      throw invalidInput({ [field]: `${name.slice(0, 100)} is not a permission group of ${group.id}.` });
    return known;
  });
  return [...new Set(names)];
}

/** What the person would hold if all of the difference were granted. Refuses one that makes no sense. */
export function wantedHolding(group: StoredGroup, current: Holding, asked: Difference): Holding {
  const join = ownNames(group, 'join', asked.join);
  const leave = ownNames(group, 'leave', asked.leave);
  for (const name of join) {
    const rival = counterpartIn(join, name);
    if (rival !== name) {
      throw invalidInput({ join: `Choose one ${parseGroupName(name).slot} level: ${rival} or ${name}.` });
    }
    if (leave.includes(name)) throw invalidInput({ join: `${name} cannot be both joined and left.` });
  }
  const wanted = applyDifference(current, { join, leave });
  if (join.length > 0 && wanted.length === 0)
    throw invalidInput({ join: 'A member needs a role. Please choose one.' });
  return wanted;
}
