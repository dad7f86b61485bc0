import { Flex, Stack, Text } from '@chakra-ui/react';
import { Inbox } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useFormState } from 'react-final-form';
import { heldMessagesApi } from '#client/held-messages.ts';
import { counted } from '#model/counted.ts';
import { HELD_UNAVAILABLE, type HeldMessage, MOST_HELD_AT_ONCE } from '#model/lists/held-messages.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { Empty } from '#ui/empty.tsx';
import { CheckboxField } from '#ui/forms/checkbox.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/forms/form.tsx';
import { HeldCard } from './held-card.tsx';
import { type Choices, choicesSchema, decisionsOn, pageKey } from './held-choices.ts';
import { HeldResults, type ShownResult } from './held-results.tsx';

interface PageFieldsProps {
  messages: HeldMessage[];
  /** Every page that has been shown, this one included. */
  pages: HeldMessage[][];
  total: number;
}

function PageFields({ messages, pages, total }: PageFieldsProps): ReactElement {
  const { values } = useFormState<Partial<Choices>>({ subscription: { values: true } });
  const elsewhere = decisionsOn(pages, values).length - decisionsOn([messages], values).length;
  return (
    <Stack gap="5">
      <Flex gap="3" justify="space-between" align="start" textStyle="sm" wrap="wrap">
        <Text fontWeight="medium">{counted(total, 'message')}</Text>
        <div>
          <CheckboxField
            key={pageKey(messages)}
            name={`discard_deferred.${pageKey(messages)}`}
            label="Discard messages marked Defer"
            hint={total > messages.length && 'Only those on this page.'}
          />
        </div>
      </Flex>
      {messages.map((message) => (
        <HeldCard key={message.id} message={message} />
      ))}
      <FormFailure />
      {elsewhere > 0 && (
        <Text textStyle="sm">
          Submit All also decides {counted(elsewhere, 'message')} that you marked on other pages.
        </Text>
      )}
      <SubmitButton alignSelf={{ sm: 'start' }}>Submit All</SubmitButton>
    </Stack>
  );
}

interface DecisionFormProps {
  listId: string;
  onDecided: (results: ShownResult[]) => void;
}

/** One form for all the pages, so that turning a page keeps the choices. */
function DecisionForm({ listId: id, onDecided }: DecisionFormProps): ReactElement {
  const paging = usePaging();
  const { start_index } = paging.query;
  const query = heldMessagesApi.useListHeldMessagesQuery({ id, start_index });
  const count = heldMessagesApi.useCountHeldMessagesQuery({ id }).data?.count ?? 0;
  const [decide] = heldMessagesApi.useDecideHeldMessagesMutation();
  // After a failed read the cached messages may be out of date, so they are not shown.
  const rows = query.isError ? undefined : query.currentData;
  const seen = start_index + (rows?.length ?? 0);
  const [pagesByStart, setPagesByStart] = useState<Record<number, HeldMessage[]>>({});
  if (rows && pagesByStart[start_index] !== rows) setPagesByStart({ ...pagesByStart, [start_index]: rows });
  const pages = Object.values(pagesByStart);

  const { submit, ...submission } = useSubmit(async (choices: Choices) => {
    const decisions = decisionsOn(pages, choices);
    const shown: ShownResult[] = [];
    while (decisions.length > 0) {
      const batch = decisions.splice(0, MOST_HELD_AT_ONCE);
      const items = batch.map(({ message, action }) => ({
        messageId: message.request_id,
        action,
        sender: message.sender,
      }));
      const { results } = await decide({ id, items }).unwrap();
      for (const { message } of batch)
        shown.push(
          ...results
            .filter(({ messageId }) => messageId === message.id)
            .map((result) => ({ ...result, message })),
        );
    }
    onDecided(shown);
    if (start_index > 0 && shown.length > 0) paging.restart();
  });
  return (
    <Form schema={choicesSchema} onSubmit={submit} {...submission}>
      <PagedList
        query={{ ...query, data: rows && { rows, has_more_results: rows.length > 0 && count > seen } }}
        paging={paging}
        describe={() => HELD_UNAVAILABLE}
        empty={<Empty icon={Inbox} title="There are currently no messages in this queue." />}
      >
        {(messages) => <PageFields messages={messages} pages={pages} total={Math.max(count, seen)} />}
      </PagedList>
    </Form>
  );
}

export function HeldQueue({ listId }: { listId: string }): ReactElement {
  const [decided, setDecided] = useState<{ round: number; results: ShownResult[] }>();
  const round = decided?.round ?? 0;
  return (
    <>
      {decided && <HeldResults results={decided.results} />}
      {/* Each submission is followed by an empty form. */}
      <DecisionForm
        key={round}
        listId={listId}
        onDecided={(results) => setDecided({ round: round + 1, results })}
      />
    </>
  );
}
