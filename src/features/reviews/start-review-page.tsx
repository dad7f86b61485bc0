import { Input, Stack } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { useFormState } from 'react-final-form';
import { groupsApi } from '#client/groups.ts';
import { reviewsApi } from '#client/reviews.ts';
import { dayAfter } from '#model/days.ts';
import { type NewReview, newReviewSchema, reviewPath } from '#model/reviews/reviews.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { CheckboxListField, RadioField } from '#ui/forms/choice-fields.tsx';
import { FieldFrame, TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { SelectField } from '#ui/forms/select-field.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { repeatText, REVIEWS } from './review-wording.ts';

const USUAL_DAYS = 14;

const SCOPES = [
  { value: 'all', label: 'All groups' },
  { value: 'groups', label: 'Chosen groups' },
  { value: 'privileged', label: 'Privileged access: site roles, group admins and service accounts' },
];
const SILENCES = [
  { value: 'keep', label: 'Keep the access' },
  { value: 'remove', label: 'Remove the access' },
];
const REPEATS = [
  { value: '0', label: 'Only once' },
  ...[1, 3, 6, 12].map((months) => ({ value: String(months), label: repeatText(months) })),
];

/** Those that are ticked stay in the list, whatever is searched for. */
function GroupPicker({ chosen }: { chosen: string[] }): ReactElement {
  const [term, setTerm] = useState('');
  const query = groupsApi.useListGroupsQuery({ term });
  return (
    <>
      <FieldFrame label="Find a Group" unmarked error={undefined}>
        <Input
          type="search"
          value={term}
          maxLength={GENERAL_TEXT_LIMIT}
          onChange={(event) => setTerm(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          {...VERBATIM}
        />
      </FieldFrame>
      <Loaded query={query}>
        {({ rows, has_more_results }) => (
          <CheckboxListField
            name="groups"
            label="Groups"
            choices={[...new Set([...rows.map(({ id }) => id), ...chosen])].map((id) => ({
              value: id,
              label: id,
            }))}
            hint={
              has_more_results
                ? 'There are more. Search to find them.'
                : rows.length === 0 && 'No group matches.'
            }
          />
        )}
      </Loaded>
    </>
  );
}

function ScopeFields(): ReactElement {
  const { scope, groups = [] } = useFormState<Partial<NewReview>>({ subscription: { values: true } }).values;
  return (
    <>
      <RadioField name="scope" label="Access to Review" choices={SCOPES} />
      {scope === 'groups' && <GroupPicker chosen={groups} />}
    </>
  );
}

export function StartReviewPage(): ReactElement {
  const { call } = useCalls();
  const goWithFeedback = useGoWithFeedback({ replace: true });
  const [initialValues] = useState(() => ({
    scope: 'all',
    on_silence: 'keep',
    repeat_months: '0',
    due_on: dayAfter(new Date(), USUAL_DAYS),
  }));
  const { submit, ...submission } = useSubmit(async (review: NewReview) => {
    const groups = review.scope === 'groups' ? review.groups : [];
    const { id } = await call(reviewsApi.endpoints.startReview, { ...review, groups });
    goWithFeedback(reviewPath(id), 'The review has started. Each reviewer gets a mail.');
  });
  return (
    <Page narrow title="Start Access Review" back={REVIEWS}>
      <Form schema={newReviewSchema} initialValues={initialValues} onSubmit={submit} {...submission}>
        <Panel
          title="What is reviewed"
          description="Each group's admins review its members. Site admins review what no group admin can."
        >
          <Stack gap="5">
            <TextField name="name" label="Name" autoComplete="off" />
            <ScopeFields />
          </Stack>
        </Panel>
        <Panel title="When">
          <Stack gap="5">
            <TextField
              name="due_on"
              type="date"
              label="Due Date"
              hint="The review closes as this day ends (UTC)."
            />
            <RadioField
              name="on_silence"
              label="Where No One Decides"
              choices={SILENCES}
              hint="Silence never removes a last admin, access that was granted during the review, or access that no one could review."
            />
            <SelectField
              name="repeat_months"
              label="Repeat"
              choices={REPEATS}
              hint="Each later review gets as many days as this one."
            />
          </Stack>
        </Panel>
        <FormActions submit="Start Review" cancelTo={REVIEWS.to} />
      </Form>
    </Page>
  );
}
