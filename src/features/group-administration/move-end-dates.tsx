import { Button } from '@chakra-ui/react';
import { CalendarClock } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { groupsApi } from '#client/groups.ts';
import { counted } from '#model/counted.ts';
import type { Group } from '#model/groups/groups.ts';
import { type EndMove, endMoveSchema, NO_END } from '#model/groups/membership-end.ts';
import { useFeedback } from '#shared/feedback.ts';
import { EndDateField } from '#shared/groups/end-date-field.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { Dialog } from '#ui/dialog.tsx';
import { DialogForm } from '#ui/forms/form-dialog.tsx';
import { SelectField } from '#ui/forms/select-field.tsx';

function MoveDialog({ group, onClose }: { group: Group; onClose: () => void }): ReactElement {
  const { id } = group;
  const query = groupsApi.useListEndDatesQuery({ id });
  const { call } = useCalls();
  const show = useFeedback();
  const { submit, ...submission } = useSubmit(async (move: EndMove) => {
    const { moved } = await call(groupsApi.endpoints.moveEndDates, { id, ...move });
    onClose();
    show(`The end date of ${counted(moved, 'membership')} has been moved.`);
  });
  return (
    <Dialog title={`Move end dates in ${id}`} onClose={onClose} buttons={query.data ? false : undefined}>
      <Loaded query={query}>
        {({ rows }) => (
          <DialogForm
            submitLabel="Move"
            schema={endMoveSchema}
            initialValues={{ from: '' }}
            onSubmit={submit}
            {...submission}
            onClose={onClose}
          >
            <SelectField
              name="from"
              label="Present End Date"
              hint="Everyone who has this date gets the new one at once, and a mail."
              choices={[
                { value: '', label: 'Choose…' },
                ...rows.map(({ ends_on, members }) => ({
                  value: ends_on ?? NO_END,
                  label: `${ends_on ?? 'No end date'} (${counted(members, 'membership')})`,
                })),
              ]}
            />
            <EndDateField group={group} />
          </DialogForm>
        )}
      </Loaded>
    </Dialog>
  );
}

export function MoveEndDates({ group }: { group: Group }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" variant="outline" onClick={() => setOpen(true)}>
        <CalendarClock /> Move End Dates
      </Button>
      {isOpen && <MoveDialog group={group} onClose={() => setOpen(false)} />}
    </>
  );
}
