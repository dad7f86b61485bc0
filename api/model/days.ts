import { addHours, isValid, parseISO } from 'date-fns';
import * as v from 'valibot';
import { pastedText } from './pasted-text.ts';

/** `YYYY-MM-DD`, in UTC, which sorts as text. */
export type Day = string;

export function dayOf(time: Date): Day {
  return time.toISOString().slice(0, 10);
}

export function startOf(day: Day): string {
  return `${day}T00:00:00.000Z`;
}

export function endOf(day: Day): string {
  return `${day}T23:59:59.999Z`;
}

/** In hours, because adding days would follow the local daylight-saving time. */
export function daysAfter(time: Date | string, days: number): Date {
  return addHours(time, days * 24);
}

export function dayAfter(time: Date, days: number): Day {
  return dayOf(daysAfter(time, days));
}

const isDay = (text: string): boolean => /^\d{4}-\d\d-\d\d$/.test(text) && isValid(parseISO(text));

/** It may be empty. */
export const dayField = v.pipe(
  pastedText,
  v.check((text) => text === '' || isDay(text), 'Must be a date, written as YYYY-MM-DD'),
);
