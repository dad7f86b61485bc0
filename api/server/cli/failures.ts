import { StartupError } from '#server/base/startup-error.ts';
import { storageFault } from '#server/base/storage-fault.ts';

/** For a `catch`: names the setting that led to the failure. */
export function blame(setting: string): (cause: unknown) => never {
  return (cause) => {
    if (cause instanceof StartupError || !(cause instanceof Error)) throw cause;
    const why = [cause.message || cause.name, storageFault(cause)].filter(Boolean).join('; ');
    throw new StartupError(`GATEHOUSE_${setting} cannot be used: ${why}`, { cause });
  };
}

/** For a `catch`: a full disk or a refused connection is the operator's to mend, and needs no stack. */
export function failedTo(task: string): (cause: unknown) => never {
  return (cause) => {
    if (cause instanceof StartupError || !(cause instanceof Error)) throw cause;
    throw new StartupError(`Could not ${task}: ${cause.message || cause.name}`, { cause });
  };
}
