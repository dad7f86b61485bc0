import { Stack, Text } from '@chakra-ui/react';
import { type ReactElement, useEffect, useRef } from 'react';
import type { HeldAction, HeldMessage, HeldResult } from '#model/lists/held-messages.ts';
import { Notice } from '#ui/notice.tsx';
import { subjectOf } from './held-card.tsx';

/** A result, with the message as it was shown. */
export type ShownResult = HeldResult & { message: HeldMessage };

const DONE_LABELS: Record<HeldAction, string> = {
  defer: 'Deferred',
  discard: 'Discarded',
  accept: 'Accepted',
  'always-accept': 'Accepted, now and from now on',
};

const NOT_DONE_LABELS = {
  gone: 'Already decided elsewhere, so nothing was done',
  failed: 'Not confirmed by the list server, so try again if it is still here',
};

export function HeldResults({ results }: { results: ShownResult[] }): ReactElement {
  // Submit All is at the foot of the page, and may be gone with the last card.
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => list.current?.focus(), [results]);
  const isAllDone = results.every(({ outcome }) => outcome === 'done');
  return (
    <Notice status={results.length === 0 ? 'info' : isAllDone ? 'success' : 'warning'}>
      <Stack ref={list} tabIndex={-1} gap="1">
        {results.length === 0 && 'Every message is deferred, so nothing was changed.'}
        {results.map(({ message, action, outcome }) => (
          <Text key={message.id}>
            <b>{outcome === 'done' ? DONE_LABELS[action] : NOT_DONE_LABELS[outcome]}:</b> {subjectOf(message)}{' '}
            ({message.sender})
          </Text>
        ))}
      </Stack>
    </Notice>
  );
}
