import { Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { bulkApi } from '#client/bulk.ts';
import { MOST_ITEMS, PASTE_LIMIT, pastedMembersSchema } from '#model/bulk.ts';
import type { Group } from '#model/groups/groups.ts';
import { EndDateField } from '#shared/groups/end-date-field.tsx';
import { ROLE_CHOICES } from '#shared/groups/role-choices.ts';
import { SynchronizationWarning } from '#shared/groups/synchronization-warning.tsx';
import { WithGroup } from '#shared/groups/with-group.tsx';
import { BulkResults } from '#shared/sending/bulk-results.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { FieldGrid } from '#ui/forms/field-grid.tsx';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { SelectField } from '#ui/forms/select-field.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';

function AddSeveral({ group }: { group: Group }): ReactElement {
  const { id, name } = group;
  const home = `/group-administration/${id}`;
  const [add, mutation] = bulkApi.useAddMembersMutation();
  return (
    <Page narrow title={`Add Several People To ${id}`} back={{ to: home, label: name }}>
      <SynchronizationWarning />
      <Form
        schema={pastedMembersSchema}
        initialValues={{ role: 'user' }}
        onSubmit={(values) => void add({ id, ...values })}
        {...useSubmission(mutation)}
      >
        <Panel title="People">
          <Stack gap="5">
            <TextAreaField
              name="people"
              label="Usernames or email addresses"
              rows={8}
              limit={PASTE_LIMIT}
              hint={`Up to ${MOST_ITEMS}, on separate lines or with commas between. Present members are left as they are.`}
            />
            <FieldGrid>
              <SelectField name="role" label="Role" choices={ROLE_CHOICES} />
              <EndDateField group={group} />
            </FieldGrid>
          </Stack>
        </Panel>
        <FormActions submit="Add People" cancelTo={home} />
      </Form>
      {mutation.data && (
        <Panel title="Results">
          <BulkResults results={mutation.data.results} done="added" />
        </Panel>
      )}
    </Page>
  );
}

export function AddSeveralPage(): ReactElement {
  return (
    <WithGroup needs="ADJUDICATE_MEMBERSHIP_REQUEST">{(group) => <AddSeveral group={group} />}</WithGroup>
  );
}
