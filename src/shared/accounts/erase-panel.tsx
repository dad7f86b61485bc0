import { Button, Text } from '@chakra-ui/react';
import { Eraser } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import * as v from 'valibot';
import { REASON_LIMIT, reasonField } from '#model/accounts/account-reasons.ts';
import { useFeedback } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { FormDialog } from '#ui/forms/form-dialog.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Panel } from '#ui/panel.tsx';

const schema = v.object({ comment: reasonField });

const WORDING = {
  account: {
    label: 'Erase Account',
    offer: 'A closed account still holds its personal details. Erase them once they are no longer needed.',
    goes: "Their name, addresses, phone and supervisor; the account's history; what they wrote and what was written about them; mail that waits for them; and their entries in connected services.",
    stays:
      'The username, which is never used again, and what was done and when. Earlier backups are not changed.',
  },
  'account request': {
    label: 'Erase Request',
    offer: "The applicant's details are kept so that it can be reconsidered. Erase them once it will not be.",
    goes: 'Their name, addresses, phone and supervisor; their reason and every comment; and mail that waits for them.',
    stays: 'The username that was asked for, and who decided and when. Earlier backups are not changed.',
  },
};

interface ErasureProps {
  of: keyof typeof WORDING;
  username: string;
  erase: (comment: string) => Promise<unknown>;
}

function EraseDialog({ of, username, erase, onClose }: ErasureProps & { onClose: () => void }): ReactElement {
  const show = useFeedback();
  const { label, goes, stays } = WORDING[of];
  const { submit, ...submission } = useSubmit(async ({ comment }: { comment: string }) => {
    await erase(comment);
    onClose();
    show(`The ${of} of ${username} has been erased.`);
  });
  return (
    <FormDialog
      title={`Erase the ${of} of ${username}?`}
      role="alertdialog"
      submitLabel={label}
      destructive
      schema={schema}
      onSubmit={submit}
      {...submission}
      onClose={onClose}
    >
      <Text fontWeight="medium">This cannot be undone.</Text>
      <Details>
        <Detail label="What goes" wide>
          {goes}
        </Detail>
        <Detail label="What stays" wide>
          {stays}
        </Detail>
      </Details>
      <TextAreaField
        name="comment"
        label="Reason"
        limit={REASON_LIMIT}
        hint="It stays in the audit log, so put no personal details in it."
        unmarked
      />
    </FormDialog>
  );
}

export function ErasePanel(erasure: ErasureProps): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const { label, offer } = WORDING[erasure.of];
  return (
    <Panel title="Erasure" description={offer}>
      <Button variant="outline" colorPalette="red" w="full" onClick={() => setAsking(true)}>
        <Eraser /> {label}
      </Button>
      {isAsking && <EraseDialog {...erasure} onClose={() => setAsking(false)} />}
    </Panel>
  );
}
