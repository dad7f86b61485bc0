import { useMemo } from 'react';
import { toFailure } from '#model/failure.ts';
import type { Submission } from '#ui/form.tsx';

/** A mutation's state, as a form takes it. */
export function useSubmission({ isLoading, error }: { isLoading: boolean; error?: unknown }): Submission {
  const failure = useMemo(() => (error && !isLoading ? toFailure(error) : undefined), [error, isLoading]);
  return { busy: isLoading, failure };
}
