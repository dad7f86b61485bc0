import { fromPromise, type PromiseActorLogic } from 'xstate';
import { type Failure, toFailure } from '#model/failure.ts';

/** Declares a call that a machine invokes. The screen, or a test, provides the real one. */
export function call<Output, Input = undefined>(name: string): PromiseActorLogic<Output, Input> {
  return fromPromise<Output, Input>(() => Promise.reject(new Error(`No actor was provided for ${name}`)));
}

/** For `assign`, on a call's `onError`. */
export function keepFailure({ event }: { event: object }): { failure: Failure } {
  return { failure: toFailure('error' in event ? event.error : undefined) };
}

export const NO_FAILURE = { failure: undefined };
