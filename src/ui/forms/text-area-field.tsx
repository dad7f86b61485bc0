// Apart from fields.tsx, which the sign-in page loads, so that the text area stays out of its script.
import { Text, Textarea } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { FieldFrame, type FieldProps } from './fields.tsx';
import { useFormField } from './use-form-field.ts';

/** Text past the limit is refused on submit and never cut off, so a paste loses nothing. */
export function TextAreaField({
  name,
  limit,
  rows = 3,
  ...frame
}: FieldProps & { limit: number; rows?: number }): ReactElement {
  const { input, error } = useFormField<string>(name);
  const used = input.value.length;
  const counter = (
    <Text
      ms="auto"
      flexShrink="0"
      textStyle="xs"
      fontVariantNumeric="tabular-nums"
      color={used > limit ? 'fg.error' : 'fg.muted'}
    >
      {used}/{limit}
    </Text>
  );
  return (
    <FieldFrame {...frame} error={error} counter={counter}>
      <Textarea {...input} rows={rows} />
    </FieldFrame>
  );
}
