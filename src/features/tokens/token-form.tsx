import { Button, Flex } from '@chakra-ui/react';
import { getUnixTime } from 'date-fns';
import { type ReactElement, useState } from 'react';
import { useFormState } from 'react-final-form';
import { counted } from '#model/counted.ts';
import {
  EXPIRY_UNITS,
  type ExpiryUnit,
  longestExpiry,
  tokenFormSchema,
  type TokenKind,
  type TokenOrder,
  unrevocableWarning,
} from '#model/services/access-tokens.ts';
import { useSite } from '#shared/site/site.ts';
import { FieldGrid } from '#ui/forms/field-grid.tsx';
import { TextField } from '#ui/forms/fields.tsx';
import { Form, FormFailure, type Submission, SubmitButton } from '#ui/forms/form.tsx';
import { SelectField } from '#ui/forms/select-field.tsx';
import { Notice } from '#ui/notice.tsx';
import { ScopeField } from './scope-field.tsx';
import { formatTokenTime } from './token-wording.ts';

const UNITS = [
  { value: 'days', label: 'Days' },
  { value: 'hours', label: 'Hours' },
];

function ExpiryFields({ kind }: { kind: TokenKind }): ReactElement {
  const site = useSite();
  const [now] = useState(() => getUnixTime(new Date()));
  const { expiry, unit } = useFormState<{ expiry: string; unit: ExpiryUnit }>({
    subscription: { values: true },
  }).values;
  const max = longestExpiry(site, unit);
  const count = /^\d+$/.test(expiry) ? Number(expiry) : 0;
  const hint =
    count >= 1 && count <= max
      ? `Expires on ${formatTokenTime(now + count * EXPIRY_UNITS[unit], unit)}`
      : `At most ${counted(max, unit === 'days' ? 'day' : 'hour')}.`;
  return (
    <FieldGrid>
      <TextField
        name="expiry"
        label={kind === 'artifact' ? 'Expiry' : 'Expiry in Days'}
        inputMode="numeric"
        autoComplete="off"
        hint={hint}
      />
      {kind === 'artifact' && <SelectField name="unit" label="Unit" choices={UNITS} />}
    </FieldGrid>
  );
}

interface TokenFormProps extends Submission {
  kind: TokenKind;
  /** The group names to which the token can be scoped. */
  groupNames: string[];
  onSubmit: (order: TokenOrder) => void;
  onCancel: () => void;
}

export function TokenForm({ kind, groupNames, onCancel, ...form }: TokenFormProps): ReactElement {
  const site = useSite();
  const initialValues = {
    name: '',
    groups: [],
    expiry: String(site.artifacts_token_default_expiry),
    unit: 'days',
  };
  const isPossible = kind === 'personal' || groupNames.length > 0;
  return (
    <Form schema={tokenFormSchema(site, kind)} initialValues={initialValues} {...form}>
      {isPossible ? (
        <>
          <TextField name="name" label="Token Name" autoComplete="off" hint="Say where you will use it." />
          {groupNames.length > 0 && <ScopeField kind={kind} groupNames={groupNames} />}
          <ExpiryFields kind={kind} />
          {kind === 'artifact' && site.artifacts_token_revocable_expiry > 0 && (
            <Notice status="warning">{unrevocableWarning(site)}</Notice>
          )}
        </>
      ) : (
        <Notice status="info">
          There are no groups for which you may create a token. Ask for an Artifactory permission in one of
          your groups.
        </Notice>
      )}
      <FormFailure />
      <Flex gap="2">
        {isPossible && <SubmitButton>Create Token</SubmitButton>}
        <Button variant="ghost" colorPalette="gray" disabled={form.busy} onClick={onCancel}>
          Cancel
        </Button>
      </Flex>
    </Form>
  );
}
