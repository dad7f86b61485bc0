import { useMemo, useState } from 'react';
import { toFailure } from '#model/failure.ts';
import type { Submission } from '#ui/forms/form.tsx';

/** A mutation's state, as a form takes it. */
export function useSubmission({ isLoading, error }: { isLoading: boolean; error?: unknown }): Submission {
  const failure = useMemo(() => (error && !isLoading ? toFailure(error) : undefined), [error, isLoading]);
  return { busy: isLoading, failure };
}

/**
 * Tracks `busy` and `failure` for a submission that is more than one mutation, such as a call and then a navigation.
 */
export function useSubmit<Values>(
  send: (values: Values) => Promise<void>,
): Submission & { submit: (values: Values) => void } {
  const [submission, setSubmission] = useState<Submission>({});
  return {
    ...submission,
    submit(values) {
      setSubmission({ busy: true });
      send(values).then(
        () => setSubmission({}),
        (error: unknown) => setSubmission({ failure: toFailure(error) }),
      );
    },
  };
}
