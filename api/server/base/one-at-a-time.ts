export type OneAtATime = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Gives a function that starts each piece of work once all that it was given earlier have succeeded or failed. */
export function oneAtATime(): OneAtATime {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
  };
}
