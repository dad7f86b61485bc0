import type { ReactElement } from 'react';
import { invitationsApi } from '#client/invitations.ts';
import type { Group } from '#model/groups/groups.ts';
import {
  ADDRESSES_LIMIT,
  type Inviting,
  invitingSchema,
  MOST_INVITED_AT_ONCE,
} from '#model/groups/invitations.ts';
import { ROLE_CHOICES } from '#shared/groups/role-choices.ts';
import { BulkResults } from '#shared/sending/bulk-results.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { Dialog } from '#ui/dialog.tsx';
import { DialogForm } from '#ui/forms/form-dialog.tsx';
import { SelectField } from '#ui/forms/select-field.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';

export function InviteDialog({ group, onClose }: { group: Group; onClose: () => void }): ReactElement {
  const [invite, invitation] = invitationsApi.useInvitePeopleMutation();
  const submission = useSubmission(invitation);
  const title = `Invite people to ${group.id}`;
  if (invitation.data) {
    const results = invitation.data.results.map(({ item, error, outcome }) => ({
      item,
      error,
      outcome: outcome === 'added' ? 'has an account, and was added' : 'invited',
    }));
    return (
      <Dialog title={title} onClose={onClose}>
        <BulkResults results={results} done="invited or added" />
      </Dialog>
    );
  }
  // The same dialog shows the results, so that it still knows where to give the focus back.
  return (
    <Dialog title={title} onClose={onClose} buttons={false}>
      <DialogForm
        submitLabel="Send Invitations"
        schema={invitingSchema}
        initialValues={{ role: 'user' }}
        onSubmit={(inviting: Inviting) => void invite({ id: group.id, ...inviting })}
        {...submission}
        onClose={onClose}
      >
        <p>
          Each person is mailed a link to an account request, and joins once staff approve it. Anyone who
          already has an account is added at once.
        </p>
        <TextAreaField
          name="addresses"
          label="Email Addresses"
          limit={ADDRESSES_LIMIT}
          rows={6}
          hint={`Up to ${MOST_INVITED_AT_ONCE}, on lines of their own or between commas. You can paste a mail's To line.`}
        />
        <SelectField name="role" label="Their Role" choices={ROLE_CHOICES} />
      </DialogForm>
    </Dialog>
  );
}
