import { Button, type ButtonProps, chakra } from '@chakra-ui/react';
import { type FormApi, setIn } from 'final-form';
import { createContext, type ReactElement, type ReactNode, use, useEffect, useRef } from 'react';
import { Form as FinalForm, useForm } from 'react-final-form';
import type * as v from 'valibot';
import type { Failure } from '#model/failure.ts';
import { validate } from '#model/validate.ts';
import { FailureNotice } from '#ui/notice.tsx';
import { KeptDraft } from './kept-draft.tsx';

type Draft = Record<string, unknown>;

/** How the last submission is going. A machine's state or a mutation's owns this, never the form. */
export interface Submission {
  busy?: boolean;
  failure?: Failure;
}

export const SubmissionContext = createContext<Submission>({});

export interface FormProps<Schema extends v.GenericSchema> extends Submission {
  schema: Schema;
  /** Read once. What the person has typed is never replaced. */
  initialValues?: Draft;
  /** Resets the fields whenever `initialValues` change. For filters, whose values come from the address. */
  followsInitialValues?: boolean;
  /** A field that is left out of the draft which is kept when the form closes early. */
  secretField?: string;
  onSubmit: (values: v.InferOutput<Schema>) => void;
  children: ReactNode;
}

function errorsOf(schema: v.GenericSchema, draft: Draft): Draft {
  const result = validate(schema, draft);
  if (result.valid) return {};
  return Object.entries(result.fields).reduce<Draft>(
    (errors, [name, message]) => setIn(errors, name, message) as Draft,
    {},
  );
}

function focusFirstError(form: HTMLFormElement | null): void {
  // Waits a frame, so that the fields have shown their errors.
  requestAnimationFrame(() =>
    form?.querySelector<HTMLElement>('[aria-invalid="true"], [data-field-error]')?.focus(),
  );
}

export function Form<Schema extends v.GenericSchema>(props: FormProps<Schema>): ReactElement {
  const { schema, initialValues, followsInitialValues, secretField, onSubmit, busy, failure, children } =
    props;
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (failure?.fields) focusFirstError(element.current);
  }, [failure]);

  const submit = (draft: Draft): void => {
    const result = validate(schema, draft);
    if (result.valid && !busy) onSubmit(result.value);
  };
  return (
    <FinalForm<Draft>
      onSubmit={submit}
      validate={(draft) => errorsOf(schema, draft)}
      initialValues={initialValues}
      initialValuesEqual={followsInitialValues ? undefined : () => true}
      subscription={{}}
    >
      {({ form }: { form: FormApi<Draft> }) => (
        <chakra.form
          ref={element}
          noValidate
          display="flex"
          flexDirection="column"
          gap="5"
          onSubmit={(event) => {
            event.preventDefault();
            void form.submit();
            focusFirstError(element.current);
          }}
        >
          <SubmissionContext value={{ busy, failure }}>{children}</SubmissionContext>
          <KeptDraft isRefused={failure !== undefined} secretField={secretField} />
        </chakra.form>
      )}
    </FinalForm>
  );
}

/** The failure of the last submission, unless its fields already show all of it. */
export function FormFailure({ children }: { children?: ReactNode }): ReactElement | null {
  const { failure } = use(SubmissionContext);
  const shownAtFields = useForm().getRegisteredFields();
  const named = Object.keys(failure?.fields ?? {});
  if (named.length > 0 && named.every((name) => shownAtFields.includes(name))) return null;
  return <FailureNotice failure={failure}>{children}</FailureNotice>;
}

export function SubmitButton(props: ButtonProps): ReactElement {
  return (
    <Button type="submit" loading={use(SubmissionContext).busy} loadingText={props.children} {...props} />
  );
}
