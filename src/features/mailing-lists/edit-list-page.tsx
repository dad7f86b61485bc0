import { Button, Stack } from '@chakra-ui/react';
import { skipToken } from '@reduxjs/toolkit/query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useFormState } from 'react-final-form';
import * as v from 'valibot';
import { groupsApi } from '#client/groups.ts';
import { mailingListsApi } from '#client/mailing-lists.ts';
import type { Group } from '#model/groups/groups.ts';
import {
  type ListSettings,
  listSettingsSchema,
  type MailingList,
  settingsOf,
} from '#model/lists/mailing-lists.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { WithList } from '#shared/lists/with-list.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';
import { PreviewDialog } from '#shared/sending/preview-dialog.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { useExpected } from '#ui/forms/use-expected.ts';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { ListSettingsFields } from './list-settings-fields.tsx';
import { RosterChanges } from './roster-changes.tsx';

const ROSTER_FIELDS = ['permission_group', 'automatic_subscription'] as const;
const rosterRuleSchema = v.pick(listSettingsSchema, ROSTER_FIELDS);
type RosterRule = v.InferOutput<typeof rosterRuleSchema>;

/** The choices that would change who is on the list. One that was not touched is not saved, so it is left out. */
function useRosterEdit(list: MailingList): Partial<RosterRule> | undefined {
  const { values, modified } = useFormState({ subscription: { values: true, modified: true } });
  const rule = v.parse(rosterRuleSchema, values);
  const changed = ROSTER_FIELDS.filter((name) => modified?.[name] && rule[name] !== list[name]);
  return changed.length > 0 ? Object.fromEntries(changed.map((name) => [name, rule[name]])) : undefined;
}

/** An edit that moves people cannot be saved until they have been named. */
function PreviewAndActions({
  list,
  cancelTo,
  children,
}: {
  list: MailingList;
  cancelTo: string;
  children: ReactNode;
}): ReactElement {
  const edit = useRosterEdit(list);
  const query = mailingListsApi.usePreviewListUpdateQuery(edit ? { id: list.id, ...edit } : skipToken);
  const preview = query.isFetching || query.isError ? undefined : query.currentData;
  return (
    <>
      {edit && (
        <Panel title="When you save">
          <Stack gap="3" textStyle="sm" aria-live="polite">
            <Loaded query={{ ...query, data: preview }}>{(people) => <RosterChanges {...people} />}</Loaded>
          </Stack>
        </Panel>
      )}
      <FormActions submit="Save Changes" disabled={edit && !preview} cancelTo={cancelTo}>
        {children}
      </FormActions>
    </>
  );
}

function RetireDialog({
  list: { id, user_group },
  onClose,
}: {
  list: MailingList;
  onClose: () => void;
}): ReactElement {
  const { call } = useCalls();
  const go = useGoWithFeedback();
  return (
    <PreviewDialog
      title={`Retire ${id}?`}
      query={mailingListsApi.usePreviewListRetirementQuery({ id })}
      effects={() => [
        'The list takes no more mail. Its subscriptions, accepted senders and held messages are deleted.',
        `This cannot be undone. Only ${user_group} can request the address again, for a new and empty list.`,
      ]}
      confirmLabel="Retire List"
      destructive
      takesComment
      onConfirm={async (comment) => {
        await call(mailingListsApi.endpoints.retireMailingList, { id, comment });
        go(`/group-administration/${user_group}`, `The list ${id} has been retired.`);
      }}
      onClose={onClose}
    >
      {(preview) => <RosterChanges {...preview} />}
    </PreviewDialog>
  );
}

function EditList({ list, group }: { list: MailingList; group: Group }): ReactElement {
  const { id } = list;
  const groupPage = `/group-administration/${group.id}`;
  const go = useGoWithFeedback();
  const [update, mutation] = mailingListsApi.useUpdateMailingListMutation();
  const submission = useSubmission(mutation);
  const expectedAfter = useExpected(settingsOf(list));
  const [isRetiring, setIsRetiring] = useState(false);

  const save = async (settings: ListSettings): Promise<void> => {
    const { error } = await update({ id, ...settings, expected: expectedAfter(submission.failure) });
    if (!error) go(groupPage, `The list ${id} has been updated.`);
  };
  return (
    <Page narrow title={`Edit List: ${id}`} back={{ to: groupPage, label: group.name }}>
      <Form
        schema={listSettingsSchema}
        initialValues={{ ...settingsOf(list), automatic_subscription: String(list.automatic_subscription) }}
        onSubmit={(settings) => void save(settings)}
        {...submission}
      >
        <Panel title="Mailing List">
          <Stack gap="5">
            <ListSettingsFields group={group} />
          </Stack>
        </Panel>
        <PreviewAndActions list={list} cancelTo={groupPage}>
          <Button variant="outline" colorPalette="red" onClick={() => setIsRetiring(true)}>
            Retire
          </Button>
        </PreviewAndActions>
      </Form>
      {isRetiring && <RetireDialog list={list} onClose={() => setIsRetiring(false)} />}
    </Page>
  );
}

function EditListOfGroup({ list }: { list: MailingList }): ReactElement {
  return (
    <Loaded query={groupsApi.useGetGroupQuery({ id: list.user_group })} fresh>
      {(group) => <EditList list={list} group={group} />}
    </Loaded>
  );
}

export function EditListPage(): ReactElement {
  return (
    <WithList mayOpen={(list) => list.is_moderator} fresh>
      {(list) => <EditListOfGroup list={list} />}
    </WithList>
  );
}
