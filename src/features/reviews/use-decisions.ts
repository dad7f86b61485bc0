import { useState } from 'react';
import { reviewsApi } from '#client/reviews.ts';
import { toFailure } from '#model/failure.ts';
import type { Item } from '#model/reviews/items.ts';
import type { Decision } from '#model/reviews/reviews.ts';
import { useCalls } from '#shared/sending/use-calls.ts';

export interface Choice {
  decision: Decision;
  comment?: string;
  ends_on?: string;
}

export interface Refusal {
  item: Item;
  choice: Choice;
  error: string;
}

/** How the last decision on an item went. An item whose decision was saved has no entry. */
export type Saving = { isBusy: true } | Refusal;

export interface Decisions {
  saving: Partial<Record<number, Saving>>;
  refusals: Refusal[];
  /** Tells whether all were saved. Each goes with the version that is on the screen. */
  decide: (items: Item[], choice: Choice) => Promise<boolean>;
  dismiss: () => void;
}

export function useDecisions(reviewId: number): Decisions {
  const { call } = useCalls();
  const [saving, setSaving] = useState<Decisions['saving']>({});
  const note = (items: Item[], how: (item: Item) => Saving | undefined): void =>
    setSaving((before) => ({ ...before, ...Object.fromEntries(items.map((item) => [item.id, how(item)])) }));

  async function decide(items: Item[], choice: Choice): Promise<boolean> {
    note(items, () => ({ isBusy: true }));
    const results = await call(reviewsApi.endpoints.decideReviewItems, {
      id: reviewId,
      items: items.map(({ id, present }) => ({ id, version: present?.version, ...choice })),
    }).then(
      (answer) => answer.results,
      (failure: unknown) => items.map(({ id }) => ({ id, error: toFailure(failure).message })),
    );
    note(items, (item) => {
      const error = results.find(({ id }) => id === item.id)?.error;
      return error ? { item, choice, error } : undefined;
    });
    return results.every(({ error }) => error === null);
  }

  const refusals = Object.values(saving).filter((each) => each !== undefined && 'error' in each);
  const refused = refusals.map(({ item }) => item);
  return { saving, refusals, decide, dismiss: () => note(refused, () => undefined) };
}
