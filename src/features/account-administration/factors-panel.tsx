import { Button } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import * as v from 'valibot';
import { factorsApi } from '#client/factors.ts';
import { REASON_LIMIT, reasonField } from '#model/accounts/account-reasons.ts';
import { useFeedback } from '#shared/feedback.ts';
import { FactorSummary } from '#shared/proof/factor-summary.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FormDialog } from '#ui/forms/form-dialog.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Panel } from '#ui/panel.tsx';

const schema = v.object({ comment: reasonField });

function ResetDialog({ username, onClose }: { username: string; onClose: () => void }): ReactElement {
  const { call } = useCalls();
  const show = useFeedback();
  const { submit, ...submission } = useSubmit(async ({ comment }: { comment: string }) => {
    await call(factorsApi.endpoints.resetFactors, { username, comment });
    onClose();
    show(`The passkeys and second factor of ${username} have been reset.`);
  });
  return (
    <FormDialog
      title={`Reset the factors of ${username}?`}
      submitLabel="Reset"
      destructive
      schema={schema}
      onSubmit={submit}
      {...submission}
      onClose={onClose}
    >
      <p>
        Every passkey, the authenticator app and the recovery codes are removed, and every sign-in ends. Be
        sure that it is the owner who asks: whoever can read their mail could then take the account.
      </p>
      <TextAreaField name="comment" label="Reason" limit={REASON_LIMIT} hint="Only staff see it." />
    </FormDialog>
  );
}

export function FactorsPanel({ username }: { username: string }): ReactElement {
  const query = factorsApi.useGetSecurityQuery({ username });
  const [isResetting, setIsResetting] = useState(false);
  const reset = query.data?.may_reset && (
    <Button size="xs" variant="outline" colorPalette="red" onClick={() => setIsResetting(true)}>
      Reset Factors
    </Button>
  );
  return (
    <Panel title="Passkeys and second factor" actions={reset}>
      <Loaded query={query}>{(security) => <FactorSummary security={security} />}</Loaded>
      {isResetting && <ResetDialog username={username} onClose={() => setIsResetting(false)} />}
    </Panel>
  );
}
