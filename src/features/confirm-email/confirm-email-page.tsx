import { Button } from '@chakra-ui/react';
import { MailCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router';
import { verificationApi } from '#client/verification.ts';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import { useSubmission } from '#shared/sending/submission.ts';
import { BackToSignIn } from '#shared/sign-in/back-to-sign-in.tsx';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { Step } from '#ui/step.tsx';

/** Only the button confirms, because mail scanners open links. */
export function ConfirmEmailPage(): ReactElement {
  const secret = secretFromFragment(useLocation().hash);
  const [confirm, confirmation] = verificationApi.useConfirmEmailMutation();
  const { busy, failure } = useSubmission(confirmation);
  return (
    <Step name={confirmation.isSuccess ? 'confirmed' : 'asking'}>
      {confirmation.isSuccess ? (
        <FlowEnd icon={MailCheck} tone="green" title="Email Confirmed">
          Thank you. You will get a mail when your request has been decided.
        </FlowEnd>
      ) : (
        <SheetPage
          title="Confirm Your Email"
          description="Confirm only if you made the request yourself. It shows the people who decide that this address is yours."
        >
          <FailureNotice failure={failure} />
          <Button loading={busy} loadingText="Confirm Email" onClick={() => void confirm({ secret })}>
            Confirm Email
          </Button>
          {failure && <BackToSignIn />}
        </SheetPage>
      )}
    </Step>
  );
}
