import type { ThunkAction, ThunkDispatch, UnknownAction } from '@reduxjs/toolkit';
import { useMemo } from 'react';
import { useDispatch } from 'react-redux';

export type AppDispatch = ThunkDispatch<never, never, UnknownAction>;

interface Initiable<Argument, Options, Result> {
  initiate: (
    argument: Argument,
    options: Options,
  ) => ThunkAction<{ unwrap: () => Promise<Result> }, never, never, UnknownAction>;
}

export interface Calls {
  /** Makes a call whose answer stays out of the store, as a token or a code must. Rejects with a `Failure`. */
  call: <Argument, Result>(
    endpoint: Initiable<Argument, { track: false }, Result>,
    argument: NoInfer<Argument>,
  ) => Promise<Result>;
  /** Reads from the server even if the answer is cached, and caches the new answer. */
  read: <Argument, Result>(
    endpoint: Initiable<Argument, { subscribe: false; forceRefetch: true }, Result>,
    argument: NoInfer<Argument>,
  ) => Promise<Result>;
}

/** The API as promises, for the actors that a screen gives its machine. */
export function useCalls(): Calls {
  const dispatch = useDispatch<AppDispatch>();
  return useMemo<Calls>(
    () => ({
      call: (endpoint, argument) => dispatch(endpoint.initiate(argument, { track: false })).unwrap(),
      read: (endpoint, argument) =>
        dispatch(endpoint.initiate(argument, { subscribe: false, forceRefetch: true })).unwrap(),
    }),
    [dispatch],
  );
}
