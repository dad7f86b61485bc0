import { format, isValid, parse, parseISO, subYears } from 'date-fns';
import * as v from 'valibot';
import type { Day } from '#model/days.ts';
import { type Column, quoted } from './columns.ts';

/** With this, date-fns takes a year of two digits to be in this century. */
const MID_CENTURY = new Date(2050, 0);
/** From here on, two digits may as well mean the last century: directories write an expired account as 1/1/70. */
const FIRST_DOUBTFUL_YEAR = 2069;
const LONGEST_DATE = 60;
const TIME_OF_DAY = /(?:T|,?\s+)\d{1,2}:\d\d.*$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/i;

/** `Y` stands for a year of four digits or of two. */
const SWAPPABLE = ['d M Y', 'M d Y', 'yy M d'];
const WITH_MONTH_NAME = ['d MMMM Y', 'MMMM d Y', 'yyyy MMMM d'];

function patternsFor(text: string, [first = '', , last = '']: string[]): string[] {
  if (/^\d{8}$/.test(text)) return ['yyyyMMdd'];
  if (/[a-z]/i.test(text)) return WITH_MONTH_NAME;
  if (first.length === 4) return ['yyyy M d'];
  // Nobody who writes dots puts a short year first.
  return first.length === 2 && last.length === 2 && !text.includes('.') ? SWAPPABLE : SWAPPABLE.slice(0, 2);
}

interface Meaning {
  pattern: string;
  day: Day;
}

/** Each day that the cell could mean, with the pattern that gives it. A time of day is dropped. */
export function possibleDays(cell: string): Meaning[] {
  const days: Meaning[] = [];
  if (cell.length > LONGEST_DATE) return days;
  const text = cell
    .replace(TIME_OF_DAY, '')
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/, '');
  const parts = text.split(/[\s,./-]+/).filter(Boolean);
  const year = parts.at(-1)?.length === 2 ? 'yy' : 'yyyy';
  for (const pattern of patternsFor(text, parts)) {
    const date = parse(parts.join(' '), pattern.replace('Y', year), MID_CENTURY);
    if (!isValid(date) || date.getFullYear() < 1000) continue;
    const isDoubtful = date.getFullYear() >= FIRST_DOUBTFUL_YEAR && !text.includes(format(date, 'yyyy'));
    for (const each of isDoubtful ? [subYears(date, 100), date] : [date])
      days.push({ pattern, day: format(each, 'yyyy-MM-dd') });
  }
  return days;
}

export const meansNever = (cell: string): boolean => /^(?:never|none|null)?$/i.test(cell);

function whyUncertain(cell: string, days: Day[], isMixed: boolean): string {
  if (days.length === 0) return `${quoted(cell)} is not a date. Write it as YYYY-MM-DD.`;
  const meanings = days.map((day) => format(parseISO(day), 'd MMMM yyyy')).join(' or ');
  const because = (cause: string): string =>
    `${quoted(cell)} could be ${meanings}, and ${cause}. Write it as YYYY-MM-DD.`;
  if (days.some((day) => day < '2000') && days.some((day) => day >= '2000'))
    return because('its year has only two digits');
  return because(
    isMixed ? 'the column has dates in more than one order' : 'no other date in the column tells which',
  );
}

const MOST_REMEMBERED = 5000;

/** For one file. Whether the day or the month comes first is learnt from the dates that allow only one order. */
export function dayColumn(): Pick<Column<Day>, 'rule' | 'survey'> {
  // Dates with another separator came from another hand, and tell nothing about these.
  const ordersBySeparator = new Map<string, string[]>();
  const separatorOf = (cell: string): string => /[./-]/.exec(cell)?.[0] ?? '';
  const ordersFor = (cell: string): string[] => ordersBySeparator.get(separatorOf(cell)) ?? SWAPPABLE;
  // Parsing is slow, and a long file has few different dates.
  const remembered = new Map<string, Meaning[]>();
  function daysOf(cell: string): Meaning[] {
    const days = remembered.get(cell) ?? possibleDays(cell);
    if (remembered.size < MOST_REMEMBERED) remembered.set(cell, days);
    return days;
  }

  return {
    survey(cell) {
      const fits = (order: string): boolean => daysOf(cell).some(({ pattern }) => pattern === order);
      if (!SWAPPABLE.some(fits)) return;
      ordersBySeparator.set(separatorOf(cell), ordersFor(cell).filter(fits));
    },
    rule: v.pipe(
      v.string(),
      v.rawTransform(({ dataset: { value: cell }, addIssue, NEVER }) => {
        if (meansNever(cell)) return '';
        const orders = ordersFor(cell);
        const all = daysOf(cell);
        const fitting = all.filter(({ pattern }) => orders.includes(pattern));
        const days = [...new Set((fitting.length > 0 ? fitting : all).map(({ day }) => day))];
        if (days.length !== 1) addIssue({ message: whyUncertain(cell, days, orders.length === 0) });
        return days[0] ?? NEVER;
      }),
    ),
  };
}
