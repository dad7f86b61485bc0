// The application is the longest form, and its author has no sign-in. The tab keeps it until it has been filed,
// except on a hardened site, as it holds a home address.
import { useEffect } from 'react';
import { useForm } from 'react-final-form';
import { isRecord } from '#model/validate.ts';
import { keepInTab, readFromTab } from '#shared/storage/tab-storage.ts';

export function readApplicationDraft(): Record<string, unknown> {
  const draft = readFromTab('application');
  return isRecord(draft) ? draft : {};
}

export function forgetApplicationDraft(): void {
  keepInTab('application', undefined);
}

/** Goes inside the form. */
export function KeepApplicationDraft(): null {
  const form = useForm();
  useEffect(() => form.subscribe(({ values }) => keepInTab('application', values), { values: true }), [form]);
  return null;
}
