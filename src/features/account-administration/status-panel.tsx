import { Button, type ButtonProps, Flex } from '@chakra-ui/react';
import { Ban, Lock, LockOpen } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useForm } from 'react-final-form';
import * as v from 'valibot';
import { accountAdministrationApi } from '#client/account-administration.ts';
import { optionalReasonField, REASON_LIMIT, reasonField } from '#model/accounts/account-reasons.ts';
import type { Account } from '#model/accounts/account.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { useGoBack } from '#shared/use-go-back.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { Form, FormFailure } from '#ui/forms/form.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';

const schema = v.variant('action', [
  v.object({ action: v.literal('lock'), reason: reasonField }),
  v.object({ action: v.literal('unlock'), reason: optionalReasonField }),
  v.object({ action: v.literal('close'), reason: reasonField }),
]);
type StatusChange = v.InferOutput<typeof schema>;
type StatusAction = StatusChange['action'];

const ACTIONS = {
  lock: {
    label: 'Lock Account',
    feedback: (username: string) => `The account for ${username} has been locked.`,
    icon: Lock,
    look: { variant: 'outline' },
  },
  unlock: {
    label: 'Unlock Account',
    feedback: (username: string) => `The account for ${username} has been unlocked.`,
    icon: LockOpen,
    look: {},
  },
  close: {
    label: 'Close Account',
    feedback: (username: string) => `The account for ${username} has been closed.`,
    icon: Ban,
    look: { colorPalette: 'red', variant: 'outline' },
  },
} as const;

const LOCKED_BY_FEED =
  'A SCIM feed locked this account, and can unlock it. If you lock it too, only staff can unlock it.';

const LOCKED_BY_ARCHIVING =
  'Archiving its group locked this account, and restoring the group unlocks it. If you lock it too, it stays locked.';

function ActionButton({ action, ...props }: ButtonProps & { action: StatusAction }): ReactElement {
  const form = useForm();
  const { label, icon: Icon, look } = ACTIONS[action];
  return (
    <Button type="submit" flex="1 0 auto" onClick={() => form.change('action', action)} {...look} {...props}>
      <Icon /> {label}
    </Button>
  );
}

const { lockAccount, unlockAccount, closeAccount } = accountAdministrationApi.endpoints;

export function StatusPanel({ account }: { account: Account }): ReactElement {
  const { username, status, actions, is_service_account } = account;
  const { call } = useCalls();
  const isOwn = username === useSession().username;
  const goBack = useGoBack('/manage-accounts');
  const [toConfirm, setToConfirm] = useState<StatusChange>();
  const { submit, ...submission } = useSubmit(async ({ action, reason }: StatusChange) => {
    if (action === 'close') await call(closeAccount, { username, reason });
    else if (action === 'lock') await call(lockAccount, { username, comment: reason });
    else await call(unlockAccount, { username, comment: reason, expected_updated: account.updated });
    goBack(ACTIONS[action].feedback(username));
  });

  const offered = actions.filter((action): action is StatusAction => action in ACTIONS);
  // If someone else has just closed the account, no action is left, but the failure must still be shown.
  if (offered.length === 0) return <FailureNotice failure={submission.failure} />;
  const hint = offered.includes('unlock') ? 'Only staff see it. An unlock needs none.' : 'Only staff see it.';
  const hasProvisionalLock = offered.includes('lock') && status === 'locked';
  const whoLocked = is_service_account ? LOCKED_BY_ARCHIVING : LOCKED_BY_FEED;
  return (
    <Panel title="Actions" description={hasProvisionalLock ? whoLocked : undefined}>
      <Form
        schema={schema}
        initialValues={{ action: offered[0], reason: '' }}
        onSubmit={(change) => (change.action === 'close' || isOwn ? setToConfirm(change) : submit(change))}
        {...submission}
      >
        <TextAreaField name="reason" label="Reason" limit={REASON_LIMIT} hint={hint} unmarked />
        <FormFailure />
        <Flex gap="2" wrap="wrap">
          {offered.map((action) => (
            <ActionButton key={action} action={action} disabled={submission.busy} />
          ))}
        </Flex>
      </Form>
      {toConfirm?.action === 'lock' && (
        <ConfirmDialog
          title="Lock your own account?"
          confirmLabel="Lock Account"
          destructive
          onConfirm={() => submit(toConfirm)}
          onClose={() => setToConfirm(undefined)}
        >
          You are signed out at once, and only another site admin can unlock it.
        </ConfirmDialog>
      )}
      {toConfirm?.action === 'close' && (
        <ConfirmDialog
          title="Are you sure?"
          confirmLabel="Close Account"
          destructive
          onConfirm={() => submit(toConfirm)}
          onClose={() => setToConfirm(undefined)}
        >
          {`Are you sure you wish to close account <${username}>?`} This cannot be undone: the account loses
          its groups, roles, subscriptions and tokens, and its username is never used again.
        </ConfirmDialog>
      )}
    </Panel>
  );
}
