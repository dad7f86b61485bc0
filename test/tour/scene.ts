import { addDays } from 'date-fns';
import { DEFAULT_ADDRESS_LIMITS } from '#model/configuration.ts';
import { dayOf } from '#model/days.ts';
import { REQUEST_KIND_NAMES } from '#model/requests/request-kinds.ts';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import { type Cast, ok } from '#test/demo/cast.ts';
import type { DemoSite } from '#test/demo/demo-site.ts';
import { ADMIN, DESK } from '#test/demo/people.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { message, MULTIPART, withAttachments } from '#test/support/scenes/posts.ts';
import type { Wording } from './wording.ts';

interface Stage extends Wording {
  site: DemoSite;
  cast: Cast;
  post: (username: string, path: string, body: object) => ReturnType<typeof ok>;
}

function namesIn({ text, word, email }: Wording) {
  const person = (username: string, first: string, last: string) => ({
    username: word(username, 20),
    name: `${word(first, 255)} ${word(last, 255)}`,
    email: email(username),
  });
  const group = word('orbit', 32);
  return {
    /** The group's admin, and its list's moderator. */
    lead: person('nokoye', 'Noor', 'Okoye'),
    /** In the group, with a request of nearly every kind waiting. */
    member: person('ivasquez', 'Iris', 'Vasquez'),
    locked: person('oberger', 'Otto', 'Berger'),
    closed: person('fdubois', 'Fleur', 'Dubois'),
    applicant: person('ykim', 'Yuna', 'Kim'),
    questioned: person('wmbeki', 'Wandile', 'Mbeki'),
    denied: person('upatel', 'Uma', 'Patel'),
    group,
    groupName: text('group-name', 'Orbit Determination'),
    permissionGroup: word(`${group}-release`, 64),
    list: `${word(`${group}-news`, 64)}@example.org`,
    serviceAccount: { username: word('orbit-ci', 20), name: text('service-account', 'Orbit builds', 100) },
    /** These three are only requested. */
    newServiceAccount: word('orbit-deploy', 20),
    newGroup: word('lunar', 32),
    newList: `${word(`${group}-alerts`, 64)}@example.org`,
  };
}
type Names = ReturnType<typeof namesIn>;

function applicationDetails({ text, word, email }: Wording) {
  const { street, city, state, zip, country } = DEFAULT_ADDRESS_LIMITS;
  return {
    reason: text('application', 'I work on the orbit determination library.'),
    company: text('company', 'Meridian Aerospace'),
    project: text('project', 'Orbit'),
    sponsorEmail: email('sponsor'),
    address: {
      street: text('street', '400 Observatory Drive', street),
      city: text('city', 'Boulder', city),
      state: word('CO', state),
      zip: word('80301', zip),
      country: word('USA', country),
    },
    supervisor: {
      first_name: word('Marta', 255),
      last_name: word('Silva', 255),
      email: email('msilva'),
      phone: '+1 303 555 0142',
    },
  };
}

async function admitPeople(stage: Stage, { lead, member, locked, closed }: Names) {
  const { site, cast, post, text } = stage;
  for (const person of [lead, member, locked, closed]) {
    await cast.apply(person, applicationDetails(stage));
    await cast.decide(DESK, 'new', 'approved', text('approval', 'The sponsor has confirmed.', 1000));
    await cast.enrol(person);
  }
  await post(DESK, '/requests/close', {
    username: closed.username,
    reason: text('closure', 'The contract has ended.', 150),
  });
  // Near enough for the profile to offer the renewal.
  await site.core.db
    .updateTable('accounts')
    .set({ renewal_due_at: addDays(new Date(), 10).toISOString() })
    .where('username', '=', member.username)
    .execute();
}

function groupRequest({ text }: Wording, id: string, name: string) {
  return {
    user_group: id,
    name,
    description: text('group-description', 'Ephemerides, manoeuvre planning and their test data.'),
    services: ['artifactory', 'bitbucket', 'jira'],
    reason: text('group-reason', 'The programme was funded this month.'),
  };
}

async function formGroup(stage: Stage, { lead, member, locked, group, groupName, permissionGroup }: Names) {
  const { cast, post, text } = stage;
  await post(lead.username, '/requests/usergroup', {
    ...groupRequest(stage, group, groupName),
    groups: [permissionGroup],
  });
  await cast.decide(DESK, 'usergroup', 'approved');
  for (const { username } of [member, locked]) {
    await post(lead.username, '/requests/membership/new', {
      user_group: group,
      username,
      join: [`${group}-team`, `${group}-artifactsWrite`, permissionGroup],
      ends_on: dayOf(addDays(new Date(), 90)),
      reason: 'group-admin add',
    });
  }
  await post(member.username, '/artifactory/tokens', {
    name: text('artifact-token', 'Nightly build', 1023),
    groups: [`${group}-artifactsWrite`],
    duration: 30 * 86_400,
  });
  await post(member.username, '/tokens', {
    description: text('personal-token', 'Release script', 1023),
    groups: [permissionGroup],
    expiry: 30,
  });
}

async function openList(
  { site, cast, post, text, word, email }: Stage,
  { lead, group, list, newList }: Names,
) {
  const request = (list_id: string) =>
    post(lead.username, '/requests/mailinglist', {
      user_group: group,
      list_id,
      posting_permissions: 'open',
      description: text('list-description', 'Releases and planned outages.'),
      reason: text('list-reason', 'Too many people are on copy.'),
    });
  await request(list);
  await cast.decide(DESK, 'mailinglist', 'approved');
  await request(newList);
  await site.worker.catchUp();

  const hold = (From: string) =>
    site.mailman.post(
      From,
      list,
      message(
        { From, To: list, Subject: text('subject', 'Tracking data for March'), ...MULTIPART },
        withAttachments('The passes are attached.', { [`${word('passes', 251)}.csv`]: 2000 }),
      ),
    );
  const trusted = email('station');
  hold(trusted);
  const [held] = await ok((await cast.as(lead.username)).get(`/mailinglists/${list}/held`));
  await post(lead.username, `/mailinglists/${list}/held`, [
    { messageId: held.request_id, action: 'always-accept', sender: trusted },
  ]);
  hold(email('observer'));
}

async function addServiceAccount(
  { cast, post, text }: Stage,
  { lead, group, serviceAccount, newServiceAccount }: Names,
) {
  const { username, name } = serviceAccount;
  const reason = text('service-account-reason', 'Builds the propagator each night.');
  const request = (service_account: string) =>
    post(lead.username, '/requests/serviceaccount', { user_group: group, service_account, name, reason });
  await request(username);
  await cast.decide(DESK, 'serviceaccount', 'approved');
  await request(newServiceAccount);
  await post(lead.username, '/requests/membership/new', {
    user_group: group,
    username,
    join: [`${group}-user`, `${group}-artifactsWrite`],
    reason: 'group-admin add',
  });
  await post(lead.username, `/accounts/${username}/api-keys`, {
    name: text('api-key', 'Release notes', 100),
    expiry: 90,
    read_only: true,
  });
}

async function mailedSecret(site: DemoSite, email: string) {
  return secretFromFragment(linkIn(await site.lastMailTo(email)).hash);
}

async function queueRequests(stage: Stage, names: Names) {
  const { site, cast, post, text, email } = stage;
  const { member, locked, applicant, questioned, denied, group, newGroup } = names;
  await cast.apply(denied, applicationDetails(stage));
  await cast.decide(DESK, 'new', 'denied', text('denial', 'The sponsor does not know you.', 1000));
  await cast.apply(questioned, applicationDetails(stage));
  await cast.decide(DESK, 'new', 'incomplete', text('question', 'Which contract is this for?', 1000));
  await post(names.lead.username, `/usergroups/${group}/invitations`, {
    addresses: `${applicant.email}, ${email('invitee')}`,
    role: 'team',
  });
  await cast.apply(applicant, {
    ...applicationDetails(stage),
    invitation: await mailedSecret(site, applicant.email),
  });
  await cast.decide(DESK, 'new', 'comment', text('note', 'I have written to the sponsor.', 1000));

  await post(
    member.username,
    '/requests/usergroup',
    groupRequest(stage, newGroup, text('new-group', 'Lunar Relay')),
  );
  await post(member.username, '/requests/membership/update', {
    user_group: group,
    join: [`${group}-bitbucketWrite`],
    reason: text('membership', 'I now maintain the propagator.'),
  });
  await post(member.username, '/requests/profilechange', {
    username: member.username,
    email: email('iris.vasquez'),
    reason: text('email-change', 'Our addresses have a new form.', 150),
  });
  await post(member.username, '/requests/namechange', {
    first_name: stage.word('Irisa', 255),
    last_name: stage.word('Vásquez', 255),
    reason: text('name-change', 'My name was misspelt.', 150),
  });
  await ok(
    (await cast.as(DESK)).call('PUT', `/accounts/${member.username}/end-date`, {
      ends_on: dayOf(addDays(new Date(), 120)),
    }),
  );
  await post('stanaka', '/requests/authchange', {
    email: email('sponsor'),
    reason: text('method-change', 'Phones are not allowed at my new site.'),
  });

  await post(DESK, `/accounts/${locked.username}/lock`, { comment: text('lock', 'On long leave.', 150) });
  const bearer = await cast.mailedCode(locked.email, 'unlock');
  const unlock = { email: locked.email, reason: text('unlock', 'I am back from leave.', 150) };
  await ok(site.visitor().post('/requests/unlock', unlock, { bearer }));
}

/** Adds to the demo the records that the tour opens, with every free-text field filled in by `wording`. */
export async function setScene(site: DemoSite, cast: Cast, wording: Wording) {
  const post: Stage['post'] = async (username, path, body) => ok((await cast.as(username)).post(path, body));
  const stage = { site, cast, post, ...wording };
  const names = namesIn(wording);
  await admitPeople(stage, names);
  await formGroup(stage, names);
  await openList(stage, names);
  await addServiceAccount(stage, names);
  await queueRequests(stage, names);
  await site.worker.catchUp();

  const requests: Record<string, number> = {};
  for (const kind of REQUEST_KIND_NAMES) requests[kind] = await cast.newest(ADMIN, kind);
  const { rows } = await ok((await cast.as(ADMIN)).get('/requests/new?status=approved&sort=newest'));
  const approvedRequest: number = rows[0].id;
  const invitation = await mailedSecret(site, wording.email('invitee'));
  return { site, cast, wording, invitation, requests, approvedRequest, ...names };
}

export type Scene = Awaited<ReturnType<typeof setScene>>;

/** A visit's `stage`, for which the pages are told that the site has this. */
export function withSwitch({ site }: Scene, name: 'has_directory' | 'is_hardened') {
  const { site: configuration } = site.core;
  // The page's copy of the configuration is made again only for a new list of services.
  const set = (isOn: boolean) =>
    Object.assign(configuration, { [name]: isOn, services: [...configuration.services] });
  return () => {
    set(true);
    return () => set(false);
  };
}
