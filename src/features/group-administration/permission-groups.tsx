import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import * as v from 'valibot';
import { groupsApi } from '#client/groups.ts';
import { toFailure } from '#model/failure.ts';
import { permissionGroupProblem } from '#model/groups/group-rules.ts';
import type { Group } from '#model/groups/groups.ts';
import { pastedText } from '#model/pasted-text.ts';
import { acrossFields } from '#model/validate.ts';
import { useSubmission } from '#shared/sending/submission.ts';
import { useSite } from '#shared/site/site.ts';
import { ConfirmDialog, Dialog } from '#ui/dialog.tsx';
import { FieldRow } from '#ui/forms/field-row.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { Form, SubmitButton } from '#ui/forms/form.tsx';
import { Surface } from '#ui/surface.tsx';
import { RemovableItem } from './removable-item.tsx';

const SHOWN_AT_FIRST = 6;

const OUTCOMES = {
  added: {
    done: 'Permission group added.',
    text: (name: string) => `The ${name} permission group has been added.`,
    failed: 'Could not add permission group.',
  },
  deleted: {
    done: 'Permission group deleted.',
    text: (name: string) => `The ${name} permission group has been deleted.`,
    failed: 'Could not delete permission group.',
  },
};

function describeOutcome(
  verb: keyof typeof OUTCOMES,
  name: string,
  error: unknown,
): { title: string; text: string } {
  const { done, text, failed } = OUTCOMES[verb];
  return error ? { title: failed, text: toFailure(error).message } : { title: done, text: text(name) };
}

function NameList({ names, onDelete }: { names: string[]; onDelete?: (name: string) => void }): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  if (names.length === 0)
    return <Text color="fg.muted">This group has no additional permission groups.</Text>;
  return (
    <Flex gap="2" wrap="wrap" align="center">
      {(showsAll ? names : names.slice(0, SHOWN_AT_FIRST)).map((name) => (
        <RemovableItem key={name} name={name} verb="Delete" onRemove={onDelete && (() => onDelete(name))} />
      ))}
      {names.length > SHOWN_AT_FIRST && (
        <Button size="sm" variant="ghost" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show ${names.length - SHOWN_AT_FIRST} more`}
        </Button>
      )}
    </Flex>
  );
}

export function PermissionGroups({ group: { id, groups, permissions } }: { group: Group }): ReactElement {
  const [add, adding] = groupsApi.useAddPermissionGroupMutation();
  const [remove] = groupsApi.useDeletePermissionGroupMutation();
  const [toDelete, setToDelete] = useState<string>();
  const [outcome, setOutcome] = useState<ReturnType<typeof describeOutcome>>();
  const [lastAdded, setLastAdded] = useState('');
  const submission = useSubmission(adding);
  const site = useSite();
  const mayEdit = permissions.includes('EDIT_USER_GROUP_PERMISSION');

  const schema = v.pipe(
    v.object({ name: pastedText }),
    acrossFields(({ name }) => ({ name: permissionGroupProblem(id, name, groups, site) })),
  );
  const run = async (verb: keyof typeof OUTCOMES, name: string): Promise<void> => {
    const { error } = await (verb === 'added' ? add : remove)({ id, name });
    if (verb === 'added' && !error) setLastAdded(name);
    setOutcome(describeOutcome(verb, name, error));
  };
  return (
    <Surface p={{ base: '4', md: '6' }} textStyle="sm">
      <Stack gap="5">
        <NameList names={groups} onDelete={mayEdit ? setToDelete : undefined} />
        {mayEdit && (
          <Form
            key={lastAdded}
            schema={schema}
            initialValues={{ name: `${id}-` }}
            onSubmit={({ name }) => void run('added', name)}
            {...submission}
          >
            <FieldRow>
              <TextField name="name" label="New permission group" autoComplete="off" {...VERBATIM} />
              <SubmitButton variant="outline">Add</SubmitButton>
            </FieldRow>
          </Form>
        )}
      </Stack>
      {toDelete && (
        <ConfirmDialog
          title={`Delete ${toDelete}?`}
          confirmLabel="Delete"
          destructive
          onConfirm={() => void run('deleted', toDelete)}
          onClose={() => setToDelete(undefined)}
        >
          Every member who holds it loses it. Pending requests that name it are cancelled, and their people
          told.
        </ConfirmDialog>
      )}
      {outcome && (
        <Dialog title={outcome.title} onClose={() => setOutcome(undefined)}>
          {outcome.text}
        </Dialog>
      )}
    </Surface>
  );
}
