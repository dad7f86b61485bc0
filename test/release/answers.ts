import { isDeepStrictEqual } from 'node:util';
import { parse } from 'csv-parse/sync';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { openReleasedSite } from './released-site.ts';
import type { Release } from './releases.ts';

export interface Read {
  /** A username. Without one, nobody is signed in. */
  as?: string;
  /** From the site's root. */
  url: string;
  /** With one, the read is a POST. */
  body?: object;
}

/** Returns what makes a read on the release's site. An answer has the parts that a script could depend on. */
export async function readerOf(release: Release) {
  // No job runs, so the directory is never called. It is named for the pages that report on it.
  const { browserOf } = await openReleasedSite(release, await directoryAt());
  return async function answerTo({ as, url, body }: Read) {
    const browser = browserOf(as);
    const answer = await browser.raw({
      method: body ? 'POST' : 'GET',
      url,
      headers: {
        'x-xsrf-token': await browser.antiForgeryToken(),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
    });
    if (answer.status !== 200) return { status: answer.status };
    const csv = answer.body?.csv;
    return {
      status: answer.status,
      headers: Object.fromEntries(
        Object.entries(answer.headers).filter(([name]) => name.startsWith('x-auth-')),
      ),
      // Read by its headings, so that a new column is a new field.
      body: csv ? { ...answer.body, csv: parse(csv, { columns: true, bom: true }) } : answer.body,
    };
  };
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Released values that were faults, and are put right on purpose. */
const CORRECTIONS = [
  {
    reason:
      "An account's sponsor was a note in its reason, which its owner could rewrite. It is now `sponsor`.",
    excuses: (at: string, released: unknown, today: Record<string, unknown>) =>
      at.endsWith('.reason') &&
      released === `${String(today.reason)}\n\nGovernment sponsor: ${String(today.sponsor)}`,
  },
  {
    reason:
      "A list that is newer than a membership was put down to the membership's approver, who is now a step.",
    excuses: (at: string, _released: unknown, today: Record<string, unknown>) =>
      /\.(by|request)$/.test(at) &&
      today.kind === 'list' &&
      isDeepStrictEqual(today.request, today.steps[1].request),
  },
];

/** Among an account's `actions`, a script passes over those that it does not know. */
const NEWER_ACTIONS = ['erase'];

/** Each released value that has changed or gone. An object may gain fields, and a role may gain permissions. */
export function changesIn(released: unknown, today: unknown, at = 'answer'): string[] {
  if (isObject(released) && isObject(today))
    return Object.entries(released).flatMap(([name, value]) =>
      CORRECTIONS.some(({ excuses }) => excuses(`${at}.${name}`, value, today))
        ? []
        : changesIn(value, today[name], `${at}.${name}`),
    );
  if (Array.isArray(released) && Array.isArray(today)) {
    if (at.endsWith('.permissions'))
      return released.filter((name) => !today.includes(name)).map((name) => `${at} has lost ${name}`);
    const isNewer = (action: string) => NEWER_ACTIONS.includes(action) && !released.includes(action);
    if (at.endsWith('.actions') && today.some(isNewer))
      return changesIn(
        released,
        today.filter((action) => !isNewer(action)),
        at,
      );
    if (released.length !== today.length)
      return [`${at} had ${released.length} items, and has ${today.length}`];
    return released.flatMap((item, index) => changesIn(item, today[index], `${at}[${index}]`));
  }
  if (today === undefined) return [`${at} is gone`];
  return released === today ? [] : [`${at} was ${JSON.stringify(released)}, and is ${JSON.stringify(today)}`];
}
