import type { ReactElement } from 'react';
import * as v from 'valibot';
import { credentialsSchema, signInIdField } from '#model/authentication.ts';
import { BotChallengeField } from '#shared/bot-challenge/bot-challenge-field.tsx';
import { FieldGrid } from '#ui/field-grid.tsx';
import { TextField, VERBATIM } from '#ui/fields.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/form.tsx';
import { FailureHelp } from './help-links.tsx';
import type { Login } from './use-login.ts';

const securIdSchema = v.pipe(
  v.object({
    id: signInIdField,
    pin: v.pipe(
      v.string(),
      v.nonEmpty('Please enter a PIN'),
      v.minLength(8, 'PIN must be at least 8 characters.'),
    ),
    code: v.pipe(
      v.string(),
      v.nonEmpty('Please enter a one-time code'),
      v.minLength(8, 'One-time code must be at least 8 characters.'),
    ),
  }),
  v.transform(({ id, pin, code }) => ({ id, token: pin + code })),
);

const EIGHT_DIGITS = { type: 'password', inputMode: 'numeric', maxLength: 8 } as const;

export function CredentialsForm({ state, send, challenge }: Login): ReactElement {
  const { method, failure } = state.context;
  const isSecurId = method === 'securid';
  return (
    <Form
      schema={isSecurId ? securIdSchema : credentialsSchema}
      busy={state.hasTag('busy')}
      failure={failure}
      onSubmit={(credentials) => send({ type: 'submit', credentials })}
    >
      <TextField name="id" label="Username or Email" autoComplete="username" {...VERBATIM} />
      {isSecurId ? (
        <FieldGrid>
          <TextField name="pin" label="PIN" autoComplete="current-password" {...EIGHT_DIGITS} />
          <TextField name="code" label="One-Time Code" autoComplete="one-time-code" {...EIGHT_DIGITS} />
        </FieldGrid>
      ) : (
        <TextField
          name="token"
          label="Authentication Token"
          type="password"
          autoComplete="current-password"
        />
      )}
      <BotChallengeField challenge={challenge} />
      <FormFailure>
        <FailureHelp method={method} failure={failure} />
      </FormFailure>
      <SubmitButton>Sign In</SubmitButton>
    </Form>
  );
}
