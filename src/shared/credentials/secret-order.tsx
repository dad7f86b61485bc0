import { Button, Flex } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import type * as v from 'valibot';
import { FieldGrid } from '#ui/forms/field-grid.tsx';
import { TextField } from '#ui/forms/fields.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/forms/form.tsx';
import { Panel } from '#ui/panel.tsx';
import type { NewSecret } from './use-new-secret.ts';

interface SecretOrderProps {
  flow: NewSecret;
  title: string;
  /** Such as "Key". */
  noun: string;
  schema: v.GenericSchema<unknown, object>;
  days: { usual: number; most: number };
  /** Further fields. */
  children?: ReactNode;
}

/** The form for a secret that has a name and an expiry. */
export function SecretOrder({ flow, title, noun, schema, days, children }: SecretOrderProps): ReactElement {
  const { send, submission } = flow;
  return (
    <Panel title={title}>
      <Form
        schema={schema}
        initialValues={{ expiry: String(days.usual) }}
        onSubmit={(order) => send({ type: 'submit', order })}
        {...submission}
      >
        <FieldGrid>
          <TextField
            name="name"
            label={`${noun} Name`}
            autoComplete="off"
            hint="Say where you will use it."
          />
          <TextField
            name="expiry"
            label="Days Until It Expires"
            inputMode="numeric"
            autoComplete="off"
            hint={`At most ${days.most} days.`}
          />
        </FieldGrid>
        {children}
        <FormFailure />
        <Flex gap="2">
          <SubmitButton>{`Create ${noun}`}</SubmitButton>
          <Button
            variant="ghost"
            colorPalette="gray"
            disabled={submission.busy}
            onClick={() => send({ type: 'cancel' })}
          >
            Cancel
          </Button>
        </Flex>
      </Form>
    </Panel>
  );
}
