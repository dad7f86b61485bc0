import type { ReactElement } from 'react';
import type * as v from 'valibot';
import { Dialog, DialogButtons } from '#ui/dialog.tsx';
import { Form, FormFailure, type FormProps, SubmitButton } from './form.tsx';

interface DialogFormProps<Schema extends v.GenericSchema> extends FormProps<Schema> {
  submitLabel: string;
  destructive?: boolean;
  onClose: () => void;
}

/** The form of a `FormDialog`, for a dialog that shows something else before it or after it. */
export function DialogForm<Schema extends v.GenericSchema>(props: DialogFormProps<Schema>): ReactElement {
  const { submitLabel, destructive, onClose, children, ...form } = props;
  return (
    <Form {...form}>
      {children}
      <FormFailure />
      <DialogButtons onCancel={onClose}>
        <SubmitButton colorPalette={destructive ? 'red' : undefined}>{submitLabel}</SubmitButton>
      </DialogButtons>
    </Form>
  );
}

/** A dialog that holds one form. `children` are its fields. */
export function FormDialog<Schema extends v.GenericSchema>({
  title,
  role,
  ...form
}: DialogFormProps<Schema> & { title: string; role?: 'alertdialog' }): ReactElement {
  return (
    <Dialog title={title} role={role} onClose={form.onClose} buttons={false}>
      <DialogForm {...form} />
    </Dialog>
  );
}
