import { Button, Stack } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { useSearchParams } from 'react-router';
import * as v from 'valibot';
import { groupName } from '#model/groups/group-names.ts';
import { preselect } from '#model/groups/membership-difference.ts';
import { REASON_REQUIRED } from '#model/groups/memberships.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { acrossFields } from '#model/validate.ts';
import { useSite } from '#shared/site/site.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Panel } from '#ui/panel.tsx';
import { DraftDifference } from './draft-difference.tsx';
import { changeIn, draftSchema, toDraft } from './membership-draft.ts';
import { MembershipFields } from './membership-fields.tsx';
import {
  type MembershipActions,
  type MembershipSubject,
  useMembershipChange,
} from './use-membership-change.ts';

function LeaveButton({
  subject,
  actions,
}: {
  subject: MembershipSubject;
  actions: MembershipActions;
}): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const wording = actions.isForSomeoneElse
    ? {
        link: 'remove from group',
        confirm: 'Remove',
        question: `Are you sure you wish to remove ${subject.username} from ${subject.group.id}?`,
      }
    : { link: 'leave group', confirm: 'Leave', question: 'Are you sure you want to leave this group?' };
  return (
    <>
      <Button variant="ghost" colorPalette="red" disabled={actions.busy} onClick={() => setAsking(true)}>
        {wording.link}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={wording.question}
          confirmLabel={wording.confirm}
          destructive
          onConfirm={() => void actions.leave()}
          onClose={() => setAsking(false)}
        >
          All access through this group ends at once.
        </ConfirmDialog>
      )}
    </>
  );
}

export function MembershipForm(subject: MembershipSubject): ReactElement {
  const site = useSite();
  const { group, current, endsOn, isAdding } = subject;
  const actions = useMembershipChange(subject);
  const [parameters] = useSearchParams();
  const isNew = current.length === 0;
  const asked = (parameters.get('groups') ?? '').split(',').map((name) => name.trim());
  const start = preselect(isNew ? [groupName(group.id, 'user')] : current, asked, group, site);
  const schema = v.pipe(
    draftSchema,
    acrossFields(({ reason }) => ({ reason: isNew && !isAdding && reason === '' && REASON_REQUIRED })),
  );

  return (
    <Form
      // Resets the form if the membership changes elsewhere. The old draft would submit changes that no one chose.
      key={[...current, endsOn].join()}
      schema={schema}
      initialValues={toDraft(group, start, site, endsOn)}
      busy={actions.busy}
      failure={actions.failure}
      onSubmit={(draft) =>
        void actions.submit(changeIn(draft, current, endsOn), isAdding ? 'group-admin add' : draft.reason)
      }
    >
      <MembershipFields group={group} />
      <Panel title="What will change">
        <Stack gap="5">
          <DraftDifference subject={subject} />
          {!isAdding && (
            <TextAreaField name="reason" label="Reason" limit={GENERAL_TEXT_LIMIT} optional={!isNew} />
          )}
        </Stack>
      </Panel>
      <FormActions submit={isAdding ? 'Add User' : 'Submit Membership Request'} cancelTo={actions.home}>
        {!isNew && <LeaveButton subject={subject} actions={actions} />}
      </FormActions>
    </Form>
  );
}
