import { Button, type ButtonProps, SimpleGrid, Stack } from '@chakra-ui/react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useForm } from 'react-final-form';
import * as v from 'valibot';
import { viewOf } from '#features/requests/kinds/kind-views.ts';
import { Warnings } from '#features/requests/kinds/warnings.tsx';
import { dayField } from '#model/days.ts';
import { REQUEST_KINDS } from '#model/requests/request-kinds.ts';
import {
  commentField,
  DECIDER_ACTIONS,
  type DeciderAction,
  type RequestDetail,
  WARNING_MARK,
} from '#model/requests/requests.ts';
import { AccountEndField } from '#shared/accounts/account-end-field.tsx';
import { ContactLink } from '#shared/site/contact-link.tsx';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { Form, FormFailure } from '#ui/forms/form.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { FailureNotice, Notice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';
import { type Decision, useDecision } from './use-decision.ts';

const secondary = { variant: 'outline', gridColumn: '1 / -1' } as const;

const BUTTONS: Record<DeciderAction, ButtonProps> = {
  approve: { children: 'Approve' },
  deny: { children: 'Deny', variant: 'outline', colorPalette: 'red' },
  ask: { children: 'Request More Information', ...secondary },
  comment: { children: 'Add Comment', ...secondary },
};

function ActionButtons({
  actions,
  busy,
}: {
  actions: DeciderAction[];
  busy: boolean | undefined;
}): ReactElement {
  const form = useForm();
  return (
    <SimpleGrid columns={actions.includes('approve') && actions.includes('deny') ? 2 : 1} gap="2">
      {actions.map((action) => (
        <Button
          key={action}
          type="submit"
          disabled={busy}
          onClick={() => form.change('action', action)}
          {...BUTTONS[action]}
        />
      ))}
    </SimpleGrid>
  );
}

/** The server says which actions the caller has, so nothing here works out policy. */
export function DecisionPanel({ request }: { request: RequestDetail }): ReactNode {
  const { decide, busy, failure } = useDecision(request);
  const [toConfirm, setToConfirm] = useState<Decision>();
  const { kind, actions, refusal } = request;
  const { commentLimit, negotiable } = REQUEST_KINDS[kind];
  const warnings = request.updates
    .map(({ comment }) => comment)
    .filter((comment) => comment.includes(WARNING_MARK));
  const help = (
    <>
      If the problem persists, contact <ContactLink />
    </>
  );

  if (refusal && actions.length === 0) return <Notice status="info">{refusal}</Notice>;
  // If someone else has just decided the request, no action is left, but the failure must still be shown.
  if (actions.length === 0) return <FailureNotice failure={failure}>{help}</FailureNotice>;

  const schema = v.variant(
    'action',
    DECIDER_ACTIONS.map((action) =>
      v.object({
        action: v.literal(action),
        comment: commentField(kind, action),
        ends_on: v.optional(dayField),
      }),
    ),
  );
  const hint = negotiable
    ? 'The applicant sees this comment if you deny or request more information. Otherwise only staff do.'
    : 'The requester sees this comment only if you deny.';
  return (
    <Panel title="Decision">
      <Form
        schema={schema}
        initialValues={{ action: actions[0], comment: '' }}
        busy={busy}
        failure={failure}
        onSubmit={(decision) => (decision.action === 'approve' ? setToConfirm(decision) : decide(decision))}
      >
        {refusal && <Notice status="warning">{refusal}</Notice>}
        <TextAreaField name="comment" label="Comment" limit={commentLimit} hint={hint} unmarked />
        {kind === 'new' && actions.includes('approve') && <AccountEndField />}
        <FormFailure>{help}</FormFailure>
        <ActionButtons actions={actions} busy={busy} />
      </Form>
      {toConfirm && (
        <ConfirmDialog
          title={viewOf(kind).confirmation ?? 'Are you sure you want to approve this request?'}
          confirmLabel="Approve"
          onConfirm={() => decide(toConfirm)}
          onClose={() => setToConfirm(undefined)}
        >
          {(warnings.length > 0 || toConfirm.ends_on) && (
            <Stack gap="3">
              {warnings.length > 0 && <Warnings comments={warnings} />}
              {toConfirm.ends_on && <p>{`The account will end on ${toConfirm.ends_on}.`}</p>}
            </Stack>
          )}
        </ConfirmDialog>
      )}
    </Panel>
  );
}
