import { Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { type Day, dayOf } from '#model/days.ts';

export const hasCome = (day: Day): boolean => day <= dayOf(new Date());

interface EndDateProps {
  day: Day | undefined;
  /** Whether it is the end of someone who is a group's admin now. Only the last admin outstays their date. */
  isAdmin?: boolean;
}

/** The end of a membership or an account, as a note by its role or status. */
export function EndDate({ day, isAdmin }: EndDateProps): ReactElement | null {
  if (!day) return null;
  const isKept = isAdmin && hasCome(day);
  const verb = hasCome(day) ? 'ended' : 'ends';
  return (
    <Text textStyle="xs" color="fg.muted" my="0.5" whiteSpace={isKept ? 'normal' : 'nowrap'}>
      {isKept ? 'kept as the last admin past' : verb}{' '}
      <Text as="span" whiteSpace="nowrap">
        <time dateTime={day}>{day}</time>
      </Text>
    </Text>
  );
}
