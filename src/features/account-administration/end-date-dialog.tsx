import type { ReactElement } from 'react';
import { accountAdministrationApi } from '#client/account-administration.ts';
import { type AccountEnd, accountEndSchema } from '#model/accounts/account-end.ts';
import type { Account } from '#model/accounts/account.ts';
import { AccountEndField } from '#shared/accounts/account-end-field.tsx';
import { useFeedback } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FormDialog } from '#ui/forms/form-dialog.tsx';
import { type Expected, useExpected } from '#ui/forms/use-expected.ts';

export function EndDateDialog({ account, onClose }: { account: Account; onClose: () => void }): ReactElement {
  const { username, has_ended } = account;
  const present = { ends_on: account.ends_on ?? '' };
  const expectedAfter = useExpected(present);
  const { call } = useCalls();
  const show = useFeedback();
  const { submit, ...submission } = useSubmit(async (end: AccountEnd & Expected) => {
    await call(accountAdministrationApi.endpoints.setAccountEnd, { username, ...end });
    onClose();
    show(
      end.ends_on
        ? `The account ${username} ends on ${end.ends_on}.`
        : `The account ${username} has no end date.`,
    );
  });
  return (
    <FormDialog
      title={`End date of ${username}`}
      submitLabel="Save End Date"
      schema={accountEndSchema}
      initialValues={present}
      onSubmit={(end) => submit({ ...end, expected: expectedAfter(submission.failure) })}
      {...submission}
      onClose={onClose}
    >
      <p>
        {has_ended
          ? 'The account has ended. It stays locked after you move or remove the date, until you unlock it.'
          : 'On that day its sign-ins, tokens, keys and directory groups stop working. Its memberships are kept. Its owner is mailed now, and warned 30, 7 and 1 days before.'}
      </p>
      <AccountEndField />
    </FormDialog>
  );
}
