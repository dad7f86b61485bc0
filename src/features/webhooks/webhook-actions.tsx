import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { Pause, Play, Send } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import * as v from 'valibot';
import { webhooksApi } from '#client/webhooks.ts';
import type { Delivery, Webhook } from '#model/webhooks/webhooks.ts';
import { useNewSecret } from '#shared/credentials/use-new-secret.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { useSubmission, useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { FailureNotice, Notice } from '#ui/notice.tsx';
import { ShownOnce } from '#ui/shown-once.tsx';
import { Step } from '#ui/step.tsx';
import { WEBHOOKS } from './webhook-wording.ts';

const look = { size: 'sm', variant: 'outline' } as const;

function TestOutcome({ delivery: { error, status } }: { delivery: Delivery }): ReactElement {
  return (
    <Notice status={error ? 'error' : 'success'} aria-live="polite">
      {error ? `The test has failed. ${error}` : `The test has arrived. The endpoint answered ${status}.`}
    </Notice>
  );
}

export function WebhookActions({ webhook: { id, name, state } }: { webhook: Webhook }): ReactElement {
  const { call } = useCalls();
  const go = useGoWithFeedback({ replace: true });
  const { pauseWebhook, resumeWebhook, deleteWebhook, replaceWebhookSecret } = webhooksApi.endpoints;
  const isPaused = state === 'paused';
  const [isAskingToDelete, setIsAskingToDelete] = useState(false);

  const [sendTest, test] = webhooksApi.useTestWebhookMutation();
  const testing = useSubmission(test);
  const pausing = useSubmit<void>(async () => {
    await call(isPaused ? resumeWebhook : pauseWebhook, { id });
  });
  const deleting = useSubmit<void>(async () => {
    await call(deleteWebhook, { id });
    go(WEBHOOKS.to, `The webhook ${name} has been deleted.`);
  });
  const secret = useNewSecret(v.object({}), async () => (await call(replaceWebhookSecret, { id })).secret);

  if (secret.step === 'shown') {
    return (
      <Step name="secret">
        <ShownOnce
          label="Signing Secret"
          secret={secret.state.context.secret}
          onDone={() => secret.send({ type: 'done' })}
        />
      </Step>
    );
  }
  return (
    <Step name="actions">
      <Stack gap="4">
        {test.data && !testing.busy && <TestOutcome delivery={test.data.delivery} />}
        <FailureNotice failure={testing.failure} />
        <FailureNotice failure={pausing.failure} />
        <FailureNotice failure={deleting.failure} />
        <Flex gap="2" wrap="wrap">
          <Button
            {...look}
            loading={testing.busy}
            loadingText="Send Test"
            onClick={() => void sendTest({ id })}
          >
            <Send /> Send Test
          </Button>
          <Button {...look} loading={pausing.busy} onClick={() => pausing.submit()}>
            {isPaused ? <Play /> : <Pause />}
            {isPaused ? 'Resume' : 'Pause'}
          </Button>
          <Button {...look} loading={secret.submission.busy} onClick={() => secret.send({ type: 'begin' })}>
            Replace Secret
          </Button>
          <Button
            {...look}
            colorPalette="red"
            ms={{ sm: 'auto' }}
            loading={deleting.busy}
            onClick={() => setIsAskingToDelete(true)}
          >
            Delete
          </Button>
        </Flex>
      </Stack>
      {secret.state.matches({ ordering: 'editing' }) && (
        <ConfirmDialog
          title={`Replace the secret of ${name}?`}
          confirmLabel="Replace Secret"
          onConfirm={() => secret.send({ type: 'submit', order: {} })}
          onClose={() => secret.send({ type: 'cancel' })}
        >
          <Stack gap="4">
            <Text>
              For a day, each delivery is signed with both the present secret and the new one. Give the
              receiver the new one within that time.
            </Text>
            <FailureNotice failure={secret.submission.failure} />
          </Stack>
        </ConfirmDialog>
      )}
      {isAskingToDelete && (
        <ConfirmDialog
          title={`Delete the webhook ${name}?`}
          confirmLabel="Delete Webhook"
          destructive
          onConfirm={() => deleting.submit()}
          onClose={() => setIsAskingToDelete(false)}
        >
          Its address, its secret and its delivery log are deleted, and whatever is waiting is never sent.
        </ConfirmDialog>
      )}
    </Step>
  );
}
