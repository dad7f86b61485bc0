import { Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { dayField } from '#model/days.ts';
import { commentField, type Item } from '#model/reviews/items.ts';
import { TextField } from '#ui/forms/fields.tsx';
import { FormDialog } from '#ui/forms/form-dialog.tsx';
import { nameOf, namesOf } from './review-wording.ts';
import type { Choice } from './use-decisions.ts';

export interface Question {
  action: 'remove' | 'end';
  /** As the reviewer saw them. */
  items: Item[];
  /** The last answer, if the server refused it. */
  refused?: Choice;
}

const SCHEMAS: Record<Question['action'], v.GenericSchema<unknown, Omit<Choice, 'decision'>>> = {
  remove: v.object({ comment: commentField }),
  end: v.object({
    comment: commentField,
    ends_on: v.pipe(dayField, v.nonEmpty('Please enter an end date.')),
  }),
};

interface DecisionDialogProps extends Question {
  onConfirm: (choice: Choice) => void;
  onClose: () => void;
}

export function DecisionDialog({
  action,
  items,
  refused,
  onConfirm,
  onClose,
}: DecisionDialogProps): ReactElement {
  const isRemoval = action === 'remove';
  const whom = namesOf(items);
  const confirm = (values: Omit<Choice, 'decision'>): void => {
    onConfirm({ ...values, decision: isRemoval ? 'remove' : 'keep' });
    onClose();
  };
  return (
    <FormDialog
      role="alertdialog"
      title={isRemoval ? `Remove ${whom}?` : `Keep ${whom} until a date?`}
      submitLabel={isRemoval ? 'Remove' : 'Set End Date'}
      destructive={isRemoval}
      schema={SCHEMAS[action]}
      initialValues={{ ...refused }}
      onSubmit={confirm}
      onClose={onClose}
    >
      {items.length > 1 && (
        <Stack as="ul" gap="1">
          {items.map((item) => (
            <li key={item.id}>{nameOf(item)}</li>
          ))}
        </Stack>
      )}
      {isRemoval ? (
        <Text>
          The access ends at once, and its holder is told.
          {items.some(({ kind }) => kind === 'service-account') && ' A service account is locked.'}
        </Text>
      ) : (
        <TextField
          name="ends_on"
          type="date"
          label="End Date"
          hint="The whole membership ends as this day begins (UTC)."
        />
      )}
      <TextField
        name="comment"
        label="Comment"
        optional
        autoComplete="off"
        hint="It goes into the report, and not into the mail."
      />
    </FormDialog>
  );
}
