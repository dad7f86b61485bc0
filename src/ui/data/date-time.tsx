import { chakra } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { formatDateTime } from './dates.ts';

/** For a table: it breaks between the day and the time and nowhere else. */
export function DateTime({ time, exact }: { time: string; exact?: boolean }): ReactElement {
  const [day, hour] = formatDateTime(time, exact).split(/ (?=\d+:)/);
  return (
    <chakra.time dateTime={time} color="fg.muted" css={{ '& span': { whiteSpace: 'nowrap' } }}>
      <span>{day}</span> <span>{hour}</span>
    </chakra.time>
  );
}

/** The day of a time, in UTC, as end dates are. */
export function UtcDay({ time }: { time: string }): ReactElement {
  return <chakra.span whiteSpace="nowrap">{time.slice(0, 10)}</chakra.span>;
}
