import { createContext, use, useEffect, useRef } from 'react';
import { useForm } from 'react-final-form';

export interface DraftStorage {
  /** Called whenever a form closes. `isLeftUnsent` is true if the person left its page without submitting these edits. */
  offer: (name: string, edits: Record<string, unknown>, isLeftUnsent: boolean) => void;
  take: (name: string) => Record<string, unknown> | undefined;
}

export const DraftStorageContext = createContext<DraftStorage | undefined>(undefined);

/** Hands a form's edits to the draft storage when it closes, and restores them when it reopens. It never submits. */
export function KeptDraft({ isRefused, secretField }: { isRefused: boolean; secretField?: string }): null {
  const storage = use(DraftStorageContext);
  const form = useForm();
  const wasRefused = useRef(false);
  useEffect(() => {
    wasRefused.current = isRefused;
  }, [isRefused]);
  useEffect(() => {
    // The form's fields have registered by now, as they are rendered first. Their names identify the form on its page.
    const page = window.location.pathname;
    const name = `${page} ${form.getRegisteredFields().join()}`;
    const kept = Object.entries(storage?.take(name) ?? {});
    form.batch(() => kept.forEach(([field, value]) => form.change(field, value)));
    return () => {
      const { values, initialValues, submitSucceeded } = form.getState();
      // An untouched field is left out, so that it does not bring back a value that someone has changed since.
      const edits = Object.entries(values).filter(
        ([field, value]) => field !== secretField && value !== initialValues?.[field],
      );
      const isUnsent = !submitSucceeded || wasRefused.current;
      storage?.offer(name, Object.fromEntries(edits), isUnsent && window.location.pathname !== page);
    };
  }, [storage, form, secretField]);
  return null;
}
