import { createContext, use, useEffect } from 'react';
import { useForm } from 'react-final-form';

export interface DraftShelf {
  /** The shelf decides whether the draft is worth keeping. */
  offer: (name: string, values: Record<string, unknown>) => void;
  take: (name: string) => Record<string, unknown> | undefined;
}

export const DraftShelfContext = createContext<DraftShelf | undefined>(undefined);

/** Offers what was typed to the shelf when the form goes, and fills it in when the form is back. It never submits. */
export function KeptDraft(): null {
  const shelf = use(DraftShelfContext);
  const form = useForm();
  useEffect(() => {
    // The fields come before this in the form, so they have registered. They tell a page's forms apart.
    const name = `${window.location.pathname} ${form.getRegisteredFields().join()}`;
    const kept = Object.entries(shelf?.take(name) ?? {});
    form.batch(() => kept.forEach(([field, value]) => form.change(field, value)));
    return () => shelf?.offer(name, form.getState().values);
  }, [shelf, form]);
  return null;
}
