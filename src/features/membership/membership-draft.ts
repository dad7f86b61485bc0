import * as v from 'valibot';
import { type GroupOffer, heldInSlot, parseGroupName, slotsOf } from '#model/group-names.ts';
import type { Holding } from '#model/membership-difference.ts';
import { optionalParagraph } from '#model/text-rules.ts';

/** The selectors' value for a slot that holds nothing. */
export const NONE = 'none';

export const draftSchema = v.object({
  slots: v.record(v.string(), v.string()),
  additional: v.array(v.string()),
  reason: optionalParagraph(),
});
export type MembershipDraft = v.InferOutput<typeof draftSchema>;

export function toDraft(group: GroupOffer, holding: Holding): MembershipDraft {
  return {
    slots: Object.fromEntries(slotsOf(group).map((slot) => [slot, heldInSlot(holding, slot) ?? NONE])),
    additional: holding.filter((name) => parseGroupName(name).slot === undefined),
    reason: '',
  };
}

export function toHolding({ slots, additional }: MembershipDraft): Holding {
  return [...Object.values(slots).filter((name) => name !== NONE), ...additional];
}
