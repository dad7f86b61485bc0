import { differenceInSeconds } from 'date-fns';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkChain } from '#server/store/audit/audit-chain.ts';
import type { Caller } from '#test/support/caller.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { type Mailman, startMailman } from '#test/support/programs/mailman.ts';
import { startSlapd } from '#test/support/programs/slapd.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { chainFault, columnsWith, erase } from '#test/support/scenes/erasure.ts';
import {
  changeMembership,
  groupRequest,
  pendingRequestId,
  takeGroupStep,
} from '#test/support/scenes/groups.ts';
import { invitationSecret, invitationStates, invite } from '#test/support/scenes/invitations.ts';
import { LIST as NEWS, listRequest } from '#test/support/scenes/lists.ts';
import { nameStandIn } from '#test/support/scenes/stand-ins.ts';
import { type Site, startSite } from '#test/support/site.ts';
import { mailsAbout } from '#test/support/time-passing.ts';

const PLANS = 'radar-plans@example.org';

let mailman: Mailman;
let ldap: Awaited<ReturnType<typeof startSlapd>>;
let site: Site;
let ada: Person;

beforeAll(async () => {
  mailman = await startMailman();
  ldap = await startSlapd();
}, 300_000);
afterAll(() => Promise.all([mailman.stop(), ldap.remove()]));

test("through a project's year, OpenLDAP, Mailman and the portal hold the same people after each step", async () => {
  // A bot challenge can be solved only at the real time.
  const settings = { ...ldap.settings, ...mailman.settings, BOT_CHALLENGE: 'off' };
  site = await startSite({ settings, time: new Date('2040-01-02T09:00Z') });
  ada = await signedIn(site, SITE_ADMIN);
  tokens.set('ada', ada.account.token);

  // January. Gus starts Radar, with two lists. Mia has a project of her own, which also uses Jira.
  const gus = await admit('gus', 'Gus Grouper');
  const mia = await admit('mia', 'Mia Member');
  await askStaff(gus, 'usergroup', groupRequest({ services: ['jira'] }));
  await askStaff(mia, 'usergroup', groupRequest({ user_group: 'sonar', name: 'Sonar', services: ['jira'] }));
  await askStaff(gus, 'mailinglist', listRequest());
  await askStaff(gus, 'mailinglist', listRequest({ list_id: PLANS, permission_group: 'radar-admin' }));
  const sonar = { 'sonar-admin': 'mia', 'sonar-team': 'mia', 'sonar-user': 'mia' };
  const ledByGus = { 'radar-admin': 'gus', [`${NEWS} moderator`]: 'gus', [`${PLANS} moderator`]: 'gus' };
  const atTheStart = {
    active: 'ada gus mia',
    ...sonar,
    ...ledByGus,
    'radar-team': 'gus',
    'radar-user': 'gus',
    jira: 'gus mia',
    [NEWS]: 'gus',
    [PLANS]: 'gus',
  };
  await expectEverywhere(atTheStart);

  // February. Gus invites his team. Mia has an account, so she is in at once.
  await moveTo('2040-02-01T09:00Z', gus);
  await ok(invite(gus, 'Mia <mia@example.org>; zoe@example.org, sam@example.org\ncarl@example.org'));
  await expectEverywhere({
    ...atTheStart,
    'radar-team': 'gus mia',
    'radar-user': 'gus mia',
    [NEWS]: 'gus mia',
  });

  // The others follow their links, and join as staff approve them. Carl's contract runs until May.
  await moveTo('2040-02-06T09:00Z', gus);
  const zoe = await admit('zoe', "Zoë O'Farrell-Núñez", { isInvited: true });
  const sam = await admit('sam', 'Sam Second', { isInvited: true });
  const carl = await admit('carl', 'Carl Contractor', { isInvited: true, ends_on: '2040-05-01' });
  expect(await invitationStates(gus)).toMatchObject({
    'carl@example.org': 'joined',
    'sam@example.org': 'joined',
    'zoe@example.org': 'joined',
  });
  const withTheTeam = {
    ...atTheStart,
    active: 'ada carl gus mia sam zoe',
    'radar-team': 'carl gus mia sam zoe',
    'radar-user': 'carl gus mia sam zoe',
    jira: 'carl gus mia sam zoe',
    [NEWS]: 'carl gus mia sam zoe',
  };
  await expectEverywhere(withTheTeam);

  // April. Carl is warned, and keeps everything to the last minute.
  await moveTo('2040-04-30T23:59Z', carl);
  expect(await mailsAbout(site, 'carl', 'ends on 2040-05-01')).toHaveLength(1);
  await expectEverywhere(withTheTeam);

  // May. His account ends at midnight, with no one doing anything, and before the next full comparison.
  await moveTo('2040-05-01T00:00Z');
  expect((await carl.get('/accounts/carl')).status).toBe(401);
  const withoutCarl = {
    ...atTheStart,
    active: 'ada gus mia sam zoe',
    locked: 'carl',
    'radar-team': 'gus mia sam zoe',
    'radar-user': 'gus mia sam zoe',
    jira: 'gus mia sam zoe',
    [NEWS]: 'gus mia sam zoe',
  };
  await expectEverywhere(withoutCarl);

  // June. Gus names Sam as his stand-in for a holiday in July.
  await moveTo('2040-06-25T09:00Z', gus);
  await ok(nameStandIn(site, gus, { person: 'sam', starts_on: '2040-07-01', ends_on: '2040-07-22' }));

  // July. Noa asks to join. Standing in has made Sam neither an admin nor a moderator.
  await moveTo('2040-07-02T09:00Z');
  const noa = await admit('noa', 'Noa Newcomer');
  await ok(changeMembership(noa, { join: ['radar-team'] }));
  const whileNoaWaits = { ...withoutCarl, active: 'ada gus mia noa sam zoe' };
  await expectEverywhere(whileNoaWaits);

  // Sam overlooks it, is reminded on the third day, and approves.
  await moveTo('2040-07-04T09:00Z');
  expect(await mailsAbout(site, 'sam', 'Reminder')).toEqual([]);
  await moveTo('2040-07-05T09:00Z', sam);
  expect(await mailsAbout(site, 'sam', 'Reminder')).toMatchObject([
    { text: expect.stringContaining('Noa Newcomer') },
  ]);
  const noasRequest = `/requests/membership/${await pendingRequestId(sam)}`;
  await ok(sam.post(`${noasRequest}/approved`));
  const withNoa = {
    ...whileNoaWaits,
    'radar-team': 'gus mia noa sam zoe',
    'radar-user': 'gus mia noa sam zoe',
    jira: 'gus mia noa sam zoe',
    [NEWS]: 'gus mia noa sam zoe',
  };
  await expectEverywhere(withNoa);

  // Gus is back, and sees who decided. Sam's right has ended by itself.
  await moveTo('2040-07-22T09:00Z', gus, sam);
  const { updates } = await ok(gus.get(noasRequest));
  expect(updates.at(-1)).toMatchObject({ event: 'approve', username: 'sam', stood_in_for: 'gus' });
  expect((await sam.get(noasRequest)).status).toBe(403);

  // September. Gus opens the admins' list to the team and to outsiders' posts. Mia opts out of it.
  await moveTo('2040-09-03T09:00Z', gus, mia);
  expect(await postsTo(PLANS)).toEqual({ member: 'accept', outsider: 'reject' });
  const opened = { permission_group: 'radar-team', posting_permissions: 'open' };
  await ok(gus.call('PUT', `/mailinglists/${PLANS}`, opened));
  await expectEverywhere({ ...withNoa, [PLANS]: 'gus mia noa sam zoe' });
  expect(await postsTo(PLANS)).toEqual({ member: 'accept', outsider: 'hold' });
  await ok(mia.post(`/mailinglists/${PLANS}`, { is_subscribed: false }));
  await expectEverywhere({ ...withNoa, [PLANS]: 'gus noa sam zoe' });

  // October. The project is over. Only Mia keeps Jira, through Sonar.
  await moveTo('2040-10-15T09:00Z', gus);
  await takeGroupStep(gus, 'archive');
  await expectEverywhere({ active: 'ada gus mia noa sam zoe', locked: 'carl', ...sonar, jira: 'mia' });
  expect(ldap.search('(cn=radar-*)')).toEqual([]);
  expect(await postsTo(PLANS)).toEqual({ member: 'reject', outsider: 'reject' });

  // Zoë moves on, and closes her account.
  await moveTo('2040-10-31T09:00Z', zoe);
  await ok(zoe.post('/own-account/closing', { confirmation: 'zoe', reason: 'I am moving to Tromsø.' }));
  const afterRadar = { active: 'ada gus mia noa sam', locked: 'carl', ...sonar, jira: 'mia' };
  await expectEverywhere(afterRadar);

  // November. Radar is restored for a last report. Carl and Zoë stay out, and Mia's opt-out stands.
  await moveTo('2040-11-12T09:00Z');
  await takeGroupStep(ada, 'restore');
  await expectEverywhere({
    ...afterRadar,
    ...ledByGus,
    'radar-team': 'gus mia noa sam',
    'radar-user': 'gus mia noa sam',
    jira: 'gus mia noa sam',
    [NEWS]: 'gus mia noa sam',
    [PLANS]: 'gus noa sam',
  });
  expect(await postsTo(PLANS)).toEqual({ member: 'accept', outsider: 'hold' });

  // The report is in, and Gus archives Radar for good.
  await moveTo('2040-11-30T09:00Z', gus);
  await takeGroupStep(gus, 'archive');
  await expectEverywhere(afterRadar);

  // December. Zoë asks to be erased.
  await moveTo('2040-12-10T09:00Z');
  const { head } = await checkChain(site.db, site.core.keys);
  const zoesDetails = /Zoë|Farrell|zoe@example|Tromsø/i;
  expect(await placesWith(zoesDetails)).toEqual(expect.arrayContaining(['accounts.email', 'Mailman']));
  await ok(erase(ada, 'zoe'));
  await expectEverywhere(afterRadar);
  expect(await placesWith(zoesDetails)).toEqual([]);
  expect(await ok(ada.get('/accounts/zoe'))).toMatchObject({ is_erased: true, email: '' });

  // The year ends. Nothing has come back, and the audit log verifies, against its head from before the erasure too.
  await moveTo('2040-12-31T09:00Z');
  await expectEverywhere(afterRadar);
  expect((await ok(ada.get('/audit?action=audit.redacted'))).rows).not.toEqual([]);
  expect(await chainFault(site, head)).toBeUndefined();

  // A scheduled rule that fails says so only in the log.
  expect(site.logLines.filter((line) => JSON.parse(line).level >= pino.levels.values.error)).toEqual([]);
}, 240_000);

// What people do

type Person = Caller & { account: { username: string; token: string } };

/** Of everyone who has ever had an account. */
const tokens = new Map<string, string>();

async function ok(call: ReturnType<Caller['call']>) {
  const { status, text, body } = await call;
  if (status !== 200) throw new Error(`The call was refused: ${text}`);
  return body;
}

/** Moves the clock, runs what falls due, and signs in Ada and these people. */
async function moveTo(time: string, ...people: Person[]) {
  site.clock.advance({ seconds: differenceInSeconds(time, site.clock.now()) });
  await site.worker.catchUp();
  for (const person of [ada, ...people])
    await ok(person.signIn(person.account.username, person.account.token));
}

/** The person applies, is approved by Ada, generates a token with the mailed code, and signs in. */
async function admit(username: string, name: string, { isInvited = false, ends_on = '' } = {}) {
  const email = `${username}@example.org`;
  const [first_name, last_name] = name.split(' ');
  const invitation = isInvited ? await invitationSecret(site, email) : undefined;
  const id = await applyAs(site, username, { first_name, last_name, invitation });
  await ok(ada.post(`/requests/new/${id}/approved`, { ends_on }));
  const [approval] = await mailsAbout(site, username, 'approved');
  const person = site.visitor();
  const { ok: token } = await ok(
    person.post('/accounts/credentials/reset', {}, { bearer: codeIn(approval) }),
  );
  await ok(person.signIn(username, token));
  tokens.set(username, token);
  return Object.assign(person, { account: { username, token } });
}

async function askStaff(person: Person, kind: string, request: object) {
  await ok(person.post(`/requests/${kind}`, request));
  await ok(ada.post(`/requests/${kind}/${await pendingRequestId(ada, kind)}/approved`));
}

// Who is where

/** A status, a group's name, a service or a list, and one username that is in it. */
type Seat = [place: string, username: string];

/** Each place that has anyone, with its usernames in order. */
function byPlace(seats: Seat[]) {
  const usernamesIn = (place: string) =>
    new Set(seats.filter(([at]) => at === place).map(([, name]) => name));
  return Object.fromEntries(seats.map(([place]) => [place, [...usernamesIn(place)].toSorted().join(' ')]));
}

const usernameAt = (email: string) => email.replace('@example.org', '');

function inDirectory() {
  const people = ldap.search('(uid=*)').map(({ uid, employeeType }): Seat => [employeeType[0], uid[0]]);
  const members = ldap
    .search('(objectClass=groupOfNames)')
    .flatMap(({ cn, member }) =>
      member.flatMap((dn) => /^uid=([^,]+)/.exec(dn)?.[1] ?? []).map((uid): Seat => [cn[0], uid]),
    );
  return [...people, ...members];
}

async function inMailman(): Promise<Seat[]> {
  const { entries = [] } = await mailman.rest('GET', '/members');
  return entries.map(({ list_id, role, email }) => {
    const list = list_id.replace('.', '@');
    return [role === 'member' ? list : `${list} ${role}`, usernameAt(email)];
  });
}

const rowsAt = async (path: string) => (await ok(ada.get(path))).rows;

/** A locked account's page lists what it would have again after an unlock, so it is not read. */
async function onAccessPages() {
  const seats: Seat[] = [];
  for (const { username, status } of await rowsAt('/accounts')) {
    if (status !== 'closed') seats.push([status, username]);
    if (status === 'locked') continue;
    for (const { kind, name, implies } of await rowsAt(`/accounts/${username}/access`)) {
      if (kind === 'service') seats.push([name.toLowerCase(), username]);
      if (kind === 'group') seats.push(...[name, ...implies].map((held): Seat => [held, username]));
    }
  }
  return seats;
}

/** A group's admins moderate its lists. */
async function onListPages() {
  const seats: Seat[] = [];
  for (const { id: user_group } of await rowsAt('/usergroups')) {
    const admins = await ok(ada.post('/memberships/search', { user_group, role: 'admin' }));
    for (const { id: list } of await rowsAt(`/usergroups/${user_group}/mailinglists`)) {
      for (const { username } of admins.rows) seats.push([`${list} moderator`, username]);
      for (const { user_email, is_subscribed, is_paused } of await rowsAt(`/mailinglists/${list}/members`))
        if (is_subscribed && !is_paused) seats.push([list, usernameAt(user_email)]);
    }
  }
  return seats;
}

/** A place that the story leaves out must be empty. The clock stands still, so no full comparison covers for a lost job. */
async function expectEverywhere(story: Record<string, string>) {
  await site.worker.catchUp();
  expect(await site.db.selectFrom('jobs').select(['type', 'last_error']).execute()).toEqual([]);
  expect(byPlace([...inDirectory(), ...(await inMailman())]), 'OpenLDAP and Mailman').toEqual(story);
  expect(byPlace([...(await onAccessPages()), ...(await onListPages())]), 'the portal').toEqual(story);
  const binding = [...tokens].filter(([username, token]) => ldap.binds(username, token));
  expect(binding.map(([username]) => username).toSorted(), 'who can bind').toEqual(story.active.split(' '));
}

async function postsTo(list: string) {
  const config = await mailman.rest('GET', `/lists/${list}/config`);
  return { member: config.default_member_action, outsider: config.default_nonmember_action };
}

/** The services, and the columns of the database, in which the pattern is found. */
async function placesWith(pattern: RegExp) {
  const services = {
    OpenLDAP: ldap.search('(objectClass=*)'),
    Mailman: [await mailman.rest('GET', '/addresses'), await mailman.rest('GET', '/users')],
  };
  const found = Object.entries(services).filter(([, held]) => pattern.test(JSON.stringify(held)));
  return [...found.map(([name]) => name), ...(await columnsWith(site.db, pattern))];
}
