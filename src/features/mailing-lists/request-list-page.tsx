import { Stack } from '@chakra-ui/react';
import { type ReactElement, useMemo } from 'react';
import { useFormState } from 'react-final-form';
import { mailingListsApi } from '#client/mailing-lists.ts';
import type { Failure } from '#model/failure.ts';
import { groupName } from '#model/groups/group-names.ts';
import type { Group } from '#model/groups/groups.ts';
import { listAddress, type NewList, newListSchema } from '#model/lists/mailing-lists.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { WithGroup } from '#shared/groups/with-group.tsx';
import { BACK_TO_LISTS } from '#shared/lists/list-wording.ts';
import { useSubmission } from '#shared/sending/submission.ts';
import { useSite } from '#shared/site/site.ts';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { ListSettingsFields } from './list-settings-fields.tsx';

const unprocessed = (cause: string): string => `Your request could not be processed: ${cause}`;

/** Puts the standard opening before the failure's message. A field's error is shown on its own, so it gets one too. */
function withUnprocessedPrefix({ message, fields, ...failure }: Failure): Failure {
  const atFields =
    fields && Object.entries(fields).map(([name, cause]) => [name, unprocessed(cause)] as const);
  return { ...failure, message: unprocessed(message), fields: atFields && Object.fromEntries(atFields) };
}

function NameField({ groupId }: { groupId: string }): ReactElement {
  const { values } = useFormState<{ list_name?: string }>({ subscription: { values: true } });
  const address = listAddress(groupId, values?.list_name?.trim() ?? 'name', useSite().email_domain);
  return (
    <TextField name="list_name" label="List Name" hint={`Its address will be ${address}`} {...VERBATIM} />
  );
}

function RequestList({ group }: { group: Group }): ReactElement {
  const site = useSite();
  const schema = useMemo(() => newListSchema(site), [site]);
  const go = useGoWithFeedback();
  const [requestList, mutation] = mailingListsApi.useRequestMailingListMutation();
  const { busy, failure: refusal } = useSubmission(mutation);
  const failure = useMemo(() => refusal && withUnprocessedPrefix(refusal), [refusal]);
  const groupPage = `/group-administration/${group.id}`;

  const submit = async (list: NewList): Promise<void> => {
    const { error } = await requestList({
      ...list,
      list_id: listAddress(group.id, list.list_name ?? '', site.email_domain),
      automatic_subscription: list.automatic_subscription ? 'true' : 'false',
    });
    if (!error) go(groupPage, 'Mailing list request submitted.');
  };
  return (
    <Page
      narrow
      title="Request a Mailing List"
      description={`Staff review the request. If they approve it, the admins of ${group.id} moderate the list.`}
      back={{ to: groupPage, label: group.name }}
    >
      <Form
        schema={schema}
        initialValues={{
          user_group: group.id,
          permission_group: groupName(group.id, 'team'),
          posting_permissions: 'closed',
          automatic_subscription: 'true',
        }}
        onSubmit={(list) => void submit(list)}
        busy={busy}
        failure={failure}
      >
        <Panel title="Mailing List">
          <Stack gap="5">
            <NameField groupId={group.id} />
            <ListSettingsFields group={group} />
          </Stack>
        </Panel>
        <Panel title="Request">
          <TextAreaField name="reason" label="Reason" limit={GENERAL_TEXT_LIMIT} />
        </Panel>
        <FormActions submit="Submit Request" submitting="Submitting..." cancelTo={groupPage} />
      </Form>
    </Page>
  );
}

export function RequestListPage(): ReactElement {
  return (
    <WithGroup needs="SUBMIT_MAILING_LIST_REQUEST" otherwise={BACK_TO_LISTS.to}>
      {(group) => <RequestList group={group} />}
    </WithGroup>
  );
}
