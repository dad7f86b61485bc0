import { dayAfter } from '#model/days.ts';
import type { Caller } from './caller.ts';
import type { Site } from './site.ts';

export const inDays = (site: Site, days: number) => dayAfter(site.clock.now(), days);

/** Moves the clock, runs what falls due, and signs these people in again. */
export async function daysLater(
  site: Site,
  days: number,
  ...people: (Caller & { account: { username: string; token: string } })[]
) {
  site.clock.advance({ hours: days * 24 });
  await site.worker.catchUp();
  for (const person of people) await person.signIn(person.account.username, person.account.token);
}

export async function mailsAbout(site: Site, username: string, words: string) {
  return (await site.mailTo(`${username}@example.org`)).filter(({ subject }) => subject.includes(words));
}
