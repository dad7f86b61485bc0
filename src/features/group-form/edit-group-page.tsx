import { type ReactElement, useState } from 'react';
import * as v from 'valibot';
import { groupsApi } from '#client/groups.ts';
import {
  constraintProblem,
  type GroupUpdate,
  groupUpdateSchema,
  isHidden,
  permissionGroupsProblem,
  SITE_APPROVED,
  visibilityOf,
} from '#model/groups/group-rules.ts';
import { editableDetails, type Group } from '#model/groups/groups.ts';
import { acrossFields } from '#model/validate.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { WithGroup } from '#shared/groups/with-group.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { useSite } from '#shared/site/site.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { useExpected } from '#ui/forms/use-expected.ts';
import { Page } from '#ui/page.tsx';
import { GroupFields, HIDDEN } from './group-fields.tsx';
import { isTighter, LimitPreview } from './limit-preview.tsx';

function EditGroup({ group }: { group: Group }): ReactElement {
  const { id, name, description, open_access, memberConstraint } = group;
  const home = `/group-administration/${id}`;
  const go = useGoWithFeedback();
  const site = useSite();
  const [updateGroup, mutation] = groupsApi.useUpdateGroupMutation();
  const submission = useSubmission(mutation);
  const expectedAfter = useExpected(editableDetails(group));
  const [toConfirm, setToConfirm] = useState<{ update: GroupUpdate; days: number }>();
  const schema = v.pipe(
    groupUpdateSchema(site),
    acrossFields((update) => ({
      memberConstraint: constraintProblem(update),
      groups: permissionGroupsProblem(id, update.groups, group.groups, site),
    })),
  );
  const draft = {
    id,
    name,
    description,
    open_access,
    memberConstraint,
    visibility: isHidden(id, group.visibility) ? HIDDEN : SITE_APPROVED,
    max_membership_days: String(group.max_membership_days ?? ''),
  };

  const save = async (update: GroupUpdate): Promise<void> => {
    const { error } = await updateGroup({
      ...update,
      visibility: visibilityOf(id, update.visibility === HIDDEN),
      expected: expectedAfter(submission.failure),
    });
    if (!error) go(home, `The group ${id} has been updated.`);
  };
  const submit = (update: GroupUpdate): void => {
    const days = update.max_membership_days;
    if (days && isTighter(days, group)) setToConfirm({ update, days });
    else void save(update);
  };
  return (
    <Page narrow title={`Edit Group: ${id}`} back={{ to: home, label: name }}>
      <Form schema={schema} initialValues={draft} onSubmit={submit} {...submission}>
        <GroupFields existing={group} />
        <FormActions submit="Save Changes" cancelTo={home} />
      </Form>
      {toConfirm && (
        <ConfirmDialog
          title={`Limit memberships of ${id} to ${toConfirm.days} days?`}
          confirmLabel="Save Changes"
          onConfirm={() => void save(toConfirm.update)}
          onClose={() => setToConfirm(undefined)}
        >
          <LimitPreview id={id} days={toConfirm.days} />
        </ConfirmDialog>
      )}
    </Page>
  );
}

export function EditGroupPage(): ReactElement {
  return (
    <WithGroup needs="EDIT_USER_GROUP" fresh>
      {(group) => <EditGroup group={group} />}
    </WithGroup>
  );
}
