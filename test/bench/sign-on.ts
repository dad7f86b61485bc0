import { onCopy, type Stored } from './databases.ts';
import { CONNECTIONS, medianRates, type Routine } from './measure.ts';
import { BARE_CLIENT, CALLBACK, type RelyingParty, relyingParty } from './relying-party.ts';
import { figure, type Figures, shareOf } from './report.ts';
import { onNewServer, type Person, runFloor, type RunningSite } from './running-site.ts';
import { MANY_SIGN_INS, signInPeople, succeeded } from './small-writes.ts';

const GOAL = 0.5;
const SERVICE = {
  label: 'Gitea',
  description: 'Our code.',
  url: 'https://gitea.example.org',
  subscription: 'open',
  levels: [],
};

export async function addService({ as: { siteAdmin } }: RunningSite, people: Person[]) {
  await succeeded(siteAdmin.call('PUT', '/services/gitea', SERVICE));
  const client = await succeeded(siteAdmin.post('/services/gitea/client', { redirect_uris: [CALLBACK] }));
  for (const person of people)
    await succeeded(
      person.call('PUT', `/subscriptions/${person.username}`, { service: 'gitea', subscribed: true }),
    );
  return relyingParty('/oidc', client);
}

/** Goes to the interaction, back to the authorization, and on as far as the code. Gives the session's cookies. */
async function signInToBare(origin: string, { authorizationUrl }: RelyingParty) {
  const jar: string[] = [];
  let path = authorizationUrl;
  for (let hop = 0; hop < 3; hop += 1) {
    const { headers } = await fetch(origin + path, {
      redirect: 'manual',
      headers: { cookie: jar.join('; ') },
    });
    jar.push(...headers.getSetCookie().map((line) => line.split(';')[0]));
    path = new URL(headers.get('location') ?? '', origin).pathname;
  }
  return jar.filter((cookie) => cookie.startsWith('_session')).join('; ');
}

const signingOn =
  (service: RelyingParty) =>
  (cookie: string): Routine =>
  (line) =>
  () =>
    service.signOn(line, cookie);

const refreshing =
  (service: RelyingParty) =>
  (cookie: string): Routine =>
  async (line) => {
    let token = await service.signOn(line, cookie);
    return async () => (token = await service.refresh(line, token));
  };

const asking =
  (call: 'userinfo' | 'introspection', wanted: RegExp) =>
  (service: RelyingParty) =>
  (cookie: string): Routine =>
  async (line) => {
    const request = service[call](await service.signOn(line, cookie, 'access'));
    return () => line.find(wanted, request);
  };

type Work = typeof signingOn;

const WORK: Record<string, Work> = {
  'A whole sign-on, against bare oidc-provider': signingOn,
  'A refresh, against bare oidc-provider': refreshing,
  'Userinfo, against the read floor': asking('userinfo', /"email":/),
  'Introspection, against the read floor': asking('introspection', /"active":true/),
};

async function measureOn(site: RunningSite): Promise<Figures> {
  const people = await signInPeople(site, CONNECTIONS);
  const service = await addService(site, people);
  const cookies = people.map(({ headers }) => headers.cookie);
  const floors = [
    await runFloor(site),
    await runFloor(site, 'provider'),
    await runFloor(site, 'storingProvider'),
  ];
  const [floor, bare, storing] = floors;
  const bareService = relyingParty('', BARE_CLIENT);
  const atSite = (work: Work) => ({ origin: site.origin, routines: cookies.map(work(service)) });
  // Anew for each round, as the in-memory store forgets a session once a thousand newer things have come.
  const atBare = ({ origin }: typeof bare, work: Work) => ({
    origin,
    routines: people.map(
      (): Routine => async (line) => work(bareService)(await signInToBare(origin, bareService))(line),
    ),
  });
  const reading = {
    origin: floor.origin,
    routines: people.map((): Routine => (line) => () => line.find(/"email":/, floor.requests[0])),
  };

  const figures: Figures = {};
  try {
    for (const [label, work] of Object.entries(WORK)) {
      const itsFloor = label.endsWith('read floor') ? reading : atBare(bare, work);
      const [floorRate, storingRate, rate] = await medianRates([
        itsFloor,
        atBare(storing, work),
        atSite(work),
      ]);
      figures[label] = {
        'a second': figure(rate),
        'its floor': figure(floorRate),
        'of floor': shareOf(rate, floorRate, GOAL),
        bound: figure(storingRate / floorRate, 2),
      };
    }
  } finally {
    for (const each of floors) each.stop();
  }
  return figures;
}

export const measureSignOn = (stored: Stored) =>
  onCopy(stored, (copy) => onNewServer(copy, measureOn, MANY_SIGN_INS));
