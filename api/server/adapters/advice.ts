export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Node tries each address of a host, and reports their failures under one error with no message.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error.message || error.name;
}

/** `fetch` itself says only that it failed. */
export function fetchFailure(error: unknown): string {
  return messageOf((error instanceof Error && error.cause) || error);
}

/** For a `catch`: follows what went wrong with what the operator can do about it. */
export function advise(advice: string): (cause: unknown) => never {
  return (cause) => {
    throw new Error(`${messageOf(cause).trim().replace(/\.$/, '')}. ${advice}`, { cause });
  };
}
