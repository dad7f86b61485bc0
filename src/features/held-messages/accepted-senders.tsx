import { Button, Text, VisuallyHidden } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { heldMessagesApi } from '#client/held-messages.ts';
import type { AcceptedSender } from '#model/lists/held-messages.ts';
import { useFeedback } from '#shared/feedback.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Section } from '#ui/section.tsx';

const TITLE = 'Always Accepted Senders';

export function AcceptedSenders({ listId: id }: { listId: string }): ReactElement {
  const paging = usePaging('senders');
  const query = heldMessagesApi.useListAcceptedSendersQuery({ id, ...paging.query });
  const [remove] = heldMessagesApi.useRemoveAcceptedSenderMutation();
  const showFeedback = useFeedback();
  const { submit, busy, failure } = useSubmit(async (email: string) => {
    await remove({ id, email }).unwrap();
    showFeedback(`Posts from ${email} are no longer always accepted.`);
  });
  const columns: Column<AcceptedSender>[] = [
    { heading: 'Address', cell: (sender) => sender.id },
    { heading: 'Accepted by', cell: (sender) => sender.accepted_by },
    { heading: 'Since', cell: (sender) => <DateTime time={sender.created} /> },
    {
      heading: 'Undo',
      isAction: true,
      cell: (sender) => (
        <Button size="xs" variant="outline" disabled={busy} onClick={() => submit(sender.id)}>
          Undo <VisuallyHidden>for {sender.id}</VisuallyHidden>
        </Button>
      ),
    },
  ];
  return (
    <Section title={TITLE}>
      <FailureNotice failure={failure} />
      <PagedList
        query={query}
        paging={paging}
        empty={
          <Text textStyle="sm" color="fg.muted">
            No address is always accepted.
          </Text>
        }
      >
        {(rows) => <DataTable label={TITLE} columns={columns} rows={rows} />}
      </PagedList>
    </Section>
  );
}
