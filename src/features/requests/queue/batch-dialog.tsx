import { Box, Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { bulkApi } from '#client/bulk.ts';
import { viewOf } from '#features/requests/kinds/kind-views.ts';
import { Warnings } from '#features/requests/kinds/warnings.tsx';
import { REQUEST_KINDS, type RequestKind } from '#model/requests/request-kinds.ts';
import { commentField, type QueueRow, type RequestRow } from '#model/requests/requests.ts';
import { DifferenceList } from '#shared/groups/difference-list.tsx';
import { BulkResults } from '#shared/sending/bulk-results.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { Dialog } from '#ui/dialog.tsx';
import { DialogForm } from '#ui/forms/form-dialog.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';

export interface Batch {
  action: 'approve' | 'deny';
  /** With the statuses that the decider saw, so that the server can refuse any that have changed since. */
  requests: QueueRow[];
}

const ACTION_WORDING = {
  approve: { verb: 'Approve', done: 'approved', hint: 'Only staff see this comment.' },
  deny: { verb: 'Deny', done: 'denied', hint: 'Each requester sees this comment.' },
};

export function nameOf(request: RequestRow): string {
  const identifier = viewOf(request.kind).identifier.of(request);
  return identifier === request.username ? identifier : `${request.username} (${identifier})`;
}

export function BatchDialog({
  kind,
  batch: { action, requests },
  onClose,
}: {
  kind: RequestKind;
  batch: Batch;
  onClose: () => void;
}): ReactElement {
  const [decide, mutation] = bulkApi.useDecideRequestsMutation();
  const submission = useSubmission(mutation);
  const { verb, done, hint } = ACTION_WORDING[action];
  const names = new Map(requests.map((request) => [String(request.id), nameOf(request)]));
  const results = mutation.data?.results.map(({ item, error }) => ({ item: names.get(item) ?? item, error }));
  const count = requests.length === 1 ? 'this request' : `these ${requests.length} requests`;
  const seen = requests.map(({ id, status }) => ({ id, expected_status: status }));
  return (
    <Dialog
      role="alertdialog"
      title={results ? 'Results' : `${verb} ${count}?`}
      onClose={onClose}
      buttons={results ? undefined : false}
    >
      {results ? (
        <BulkResults results={results} done={done} />
      ) : (
        <DialogForm
          submitLabel={verb}
          destructive={action === 'deny'}
          schema={v.object({ comment: commentField(kind, action) })}
          onSubmit={({ comment }) => void decide({ kind, action, comment, requests: seen })}
          {...submission}
          onClose={onClose}
        >
          <Stack as="ul" gap="3">
            {requests.map((request) => (
              <Box as="li" key={request.id}>
                <Text as="span" fontWeight="semibold">
                  {nameOf(request)}
                </Text>
                {request.kind === 'membership' && <DifferenceList difference={request} />}
                <Warnings comments={request.warnings} />
              </Box>
            ))}
          </Stack>
          <TextAreaField
            name="comment"
            label="Comment"
            limit={REQUEST_KINDS[kind].commentLimit}
            hint={hint}
            optional
          />
        </DialogForm>
      )}
    </Dialog>
  );
}
