import { type ReactElement, useMemo } from 'react';
import { groupsApi } from '#client/groups.ts';
import { type NewGroup, newGroupSchema, visibilityOf } from '#model/groups/group-rules.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { BACK_TO_GROUPS } from '#shared/groups/with-group.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { useSite } from '#shared/site/site.ts';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { GroupFields, HIDDEN, NEW_GROUP_DRAFT } from './group-fields.tsx';

export function RequestGroupPage(): ReactElement {
  const site = useSite();
  const schema = useMemo(() => newGroupSchema(site), [site]);
  const go = useGoWithFeedback();
  const [requestGroup, mutation] = groupsApi.useRequestGroupMutation();

  const submit = async (group: NewGroup): Promise<void> => {
    const { error } = await requestGroup({
      ...group,
      visibility: visibilityOf(group.user_group, group.visibility === HIDDEN),
    });
    if (!error) go('/groups', `Request for the new group ${group.user_group} sent.`);
  };
  return (
    <Page
      narrow
      title="Request A New Group"
      description="Staff review the request. If they approve it, you become the group's admin."
      back={BACK_TO_GROUPS}
    >
      <Form
        schema={schema}
        initialValues={NEW_GROUP_DRAFT}
        onSubmit={(group) => void submit(group)}
        {...useSubmission(mutation)}
      >
        <GroupFields />
        <Panel title="Request">
          <TextAreaField name="reason" label="Reason" limit={GENERAL_TEXT_LIMIT} />
        </Panel>
        <FormActions submit="Submit Request" cancelTo="/groups" />
      </Form>
    </Page>
  );
}
