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

/** How the last decision on an item went. An item whose decision was saved has no entry. */
export type Saving = { isBusy: true } | { error: string };

interface Decisions {
  saving: Partial<Record<number, Saving>>;
  /** Tells whether all were saved. Each goes with the version that is on the screen. */
  decide: (items: Item[], choice: Choice) => Promise<boolean>;
}

export function useDecisions(reviewId: number): Decisions {
  const { call } = useCalls();
  const [saving, setSaving] = useState<Decisions['saving']>({});
  const note = (entries: [number, Saving | undefined][]): void =>
    setSaving((before) => ({ ...before, ...Object.fromEntries(entries) }));

  async function decide(items: Item[], choice: Choice): Promise<boolean> {
    note(items.map(({ id }) => [id, { isBusy: true }]));
    const results = await call(reviewsApi.endpoints.decideReviewItems, {
      id: reviewId,
      items: items.map(({ id, present }) => ({ id, version: present?.version, ...choice })),
    }).then(
      (answer) => answer.results,
      (failure: unknown) => items.map(({ id }) => ({ id, error: toFailure(failure).message })),
    );
    note(results.map(({ id, error }) => [id, error === null ? undefined : { error }]));
    return results.every(({ error }) => error === null);
  }
  return { saving, decide };
}
