import { CloseButton, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Notice } from '#ui/notice.tsx';
import { namesOf } from './review-wording.ts';
import type { Decisions } from './use-decisions.ts';

/** Stays in view, as the reviewer has moved on by the time a refusal arrives, and its row may have left the list. */
export function Refusals({ refusals, dismiss }: Decisions): ReactElement | null {
  if (refusals.length === 0) return null;
  const errors = [...new Set(refusals.map(({ error }) => error))];
  const itemsWith = (error: string): string =>
    namesOf(refusals.filter((each) => each.error === error).map(({ item }) => item));
  return (
    <Notice
      status="error"
      role="alert"
      position="sticky"
      bottom="2"
      maxH="30dvh"
      overflowY="auto"
      shadow="md"
      end={<CloseButton aria-label="Dismiss" size="2xs" colorPalette="gray" onClick={dismiss} />}
    >
      {errors.map((error) => (
        <Text key={error}>
          Not saved for {itemsWith(error)}. {error}
        </Text>
      ))}
    </Notice>
  );
}
