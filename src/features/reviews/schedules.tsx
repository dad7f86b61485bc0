import { Button } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { reviewsApi } from '#client/reviews.ts';
import { counted } from '#model/counted.ts';
import type { Schedule } from '#model/reviews/reviews.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Section } from '#ui/section.tsx';
import { repeatText, scopeText, SILENCE_WORDS } from './review-wording.ts';

const COLUMNS: Column<Schedule>[] = [
  { heading: 'Review', cell: ({ name }) => name },
  { heading: 'Covers', cell: scopeText },
  {
    heading: 'Repeats',
    cell: ({ repeat_months, days_to_decide }) =>
      `${repeatText(repeat_months)}, due after ${counted(days_to_decide, 'day')}`,
  },
  { heading: 'On silence', cell: ({ on_silence }) => SILENCE_WORDS[on_silence] },
  { heading: 'Next start', cell: ({ next_on }) => next_on },
];

export function Schedules(): ReactElement {
  const query = reviewsApi.useListReviewSchedulesQuery();
  const [stop, mutation] = reviewsApi.useStopReviewScheduleMutation();
  const { failure } = useSubmission(mutation);
  const [stopping, setStopping] = useState<Schedule>();
  const action: Column<Schedule> = {
    heading: 'Actions',
    isAction: true,
    cell: (schedule) => (
      <Button
        size="xs"
        variant="outline"
        aria-label={`Stop ${schedule.name}`}
        onClick={() => setStopping(schedule)}
      >
        Stop
      </Button>
    ),
  };
  const columns = useSession().can('MANAGE_REVIEWS') ? [...COLUMNS, action] : COLUMNS;
  // Unlike `isError`, `error` lasts through a retry, so the section stays and keeps the focus.
  const isShown = Boolean(query.error ?? query.data?.rows.length);
  return (
    <>
      <FailureNotice failure={failure} />
      {isShown && (
        <Section title="Schedules">
          <Loaded query={query}>
            {({ rows }) => <DataTable label="Schedules" columns={columns} rows={rows} />}
          </Loaded>
        </Section>
      )}
      {stopping && (
        <ConfirmDialog
          title={`Stop repeating ${stopping.name}?`}
          confirmLabel="Stop"
          destructive
          onConfirm={() => void stop({ id: stopping.id })}
          onClose={() => setStopping(undefined)}
        >
          A review that has already started goes on.
        </ConfirmDialog>
      )}
    </>
  );
}
