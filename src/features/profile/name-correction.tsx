import { Button } from '@chakra-ui/react';
import { SpellCheck } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { requestsApi } from '#client/requests.ts';
import { selfServiceApi } from '#client/self-service.ts';
import { REASON_LIMIT } from '#model/accounts/account-reasons.ts';
import { type NameChange, nameChangeSchema } from '#model/accounts/profile.ts';
import { NameFields } from '#shared/accounts/identity-fields.tsx';
import { useFeedback } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { Dialog } from '#ui/dialog.tsx';
import { DialogForm } from '#ui/forms/form-dialog.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { OwnAccount } from './own-account.tsx';
import { PendingNote } from './pending-note.tsx';

function NameDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { call } = useCalls();
  const show = useFeedback();
  const { submit, ...submission } = useSubmit(async (asked: NameChange) => {
    await call(selfServiceApi.endpoints.requestNameChange, asked);
    onClose();
    show('Your name correction has been sent to staff.');
  });
  return (
    <Dialog title="Ask for a correction of your name" onClose={onClose} buttons={false}>
      <OwnAccount>
        {({ first_name, last_name }) => (
          <DialogForm
            submitLabel="Submit Request"
            schema={nameChangeSchema}
            initialValues={{ first_name, last_name }}
            onSubmit={submit}
            {...submission}
            onClose={onClose}
          >
            <p>Staff decide it. Your username stays as it is.</p>
            <NameFields />
            <TextAreaField name="reason" label="Reason" limit={REASON_LIMIT} />
          </DialogForm>
        )}
      </OwnAccount>
    </Dialog>
  );
}

export function NameCorrection(): ReactElement {
  const { username } = useSession();
  const [isOpen, setOpen] = useState(false);
  const { data } = requestsApi.useListRequestsQuery({ kind: 'namechange', username });
  return (
    <>
      {data?.rows.length ? (
        <PendingNote>[Name correction is pending]</PendingNote>
      ) : (
        <Button variant="outline" size="sm" onClick={() => setOpen(true)}>
          <SpellCheck /> Correct Name
        </Button>
      )}
      {isOpen && <NameDialog onClose={() => setOpen(false)} />}
    </>
  );
}
