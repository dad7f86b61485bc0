import type { ReactElement } from 'react';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';

export function NameFields(): ReactElement {
  return (
    <>
      <TextField name="first_name" label="First Name" autoComplete="given-name" />
      <TextField name="last_name" label="Last Name" autoComplete="family-name" />
    </>
  );
}

export function UsernameField(): ReactElement {
  return (
    <TextField
      name="username"
      label="Username"
      autoComplete="username"
      hint="2 to 20 letters, digits, dots, hyphens or underscores. It cannot be changed later."
      {...VERBATIM}
    />
  );
}

export function EmailField({
  name = 'email',
  label = 'Email',
  hint,
}: {
  name?: string;
  label?: string;
  hint?: string;
}): ReactElement {
  return <TextField name={name} label={label} hint={hint} type="email" autoComplete="email" {...VERBATIM} />;
}
