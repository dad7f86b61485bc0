import { use, useState } from 'react';
import { type FieldInputProps, useField } from 'react-final-form';
import type { Failure } from '#model/failure.ts';
import { SubmissionContext } from './form.tsx';

const unchanged = <Value>(value: Value): Value => value;

/** Errors appear on submit. The server's error for a field stays until that field is edited. */
export function useFormField<Value>(name: string): {
  input: FieldInputProps<Value>;
  error: string | undefined;
} {
  const { failure } = use(SubmissionContext);
  // By default final-form drops an emptied field, which would read as "not sent" instead of "emptied".
  const { input, meta } = useField<Value>(name, { parse: unchanged });
  // final-form forgets the edit at the next submit, even at one that another field's error stops.
  const [outdated, setOutdated] = useState<Failure>();
  if (outdated !== failure && (meta.modifiedSinceLastSubmit || !failure)) setOutdated(failure);
  const ownError = meta.submitFailed ? (meta.error as string | undefined) : undefined;
  return { input, error: ownError ?? (failure === outdated ? undefined : failure?.fields?.[name]) };
}
