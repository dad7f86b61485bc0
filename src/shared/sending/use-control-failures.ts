import { useState } from 'react';
import { type Failure, toFailure } from '#model/failure.ts';

interface ControlFailures {
  /** Every control whose last call failed, by name. */
  failure: Failure | undefined;
  watch: (control: string, call: Promise<{ error?: unknown }>) => void;
}

/**
 * For controls that each save at once, through one mutation. The mutation reports only its latest call, while an earlier
 * one can still fail. Here a failure stays until its own control is tried again.
 */
export function useControlFailures(describe = (failure: Failure) => failure.message): ControlFailures {
  const [failed, setFailed] = useState<{ control: string; failure: Failure }[]>([]);
  const message = failed.map(({ control, failure }) => `${control}: ${describe(failure)}`).join(' · ');
  return {
    failure: message ? { message } : undefined,
    watch(control, call) {
      const record = (error?: unknown): void =>
        setFailed((before) => [
          ...before.filter((each) => each.control !== control),
          ...(error ? [{ control, failure: toFailure(error) }] : []),
        ]);
      record();
      void call.then(({ error }) => error && record(error));
    },
  };
}
