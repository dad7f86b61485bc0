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
  (service: RelyingParty, call: 'userinfo' | 'introspection', wanted: RegExp) =>
  (cookie: string): Routine =>
  async (line) => {
    const request = service[call](await service.signOn(line, cookie, 'access'));
    return () => line.find(wanted, request);
  };

async function measureOn(site: RunningSite): Promise<Figures> {
  const people = await signInPeople(site, CONNECTIONS);
  const service = await addService(site, people);
  const cookies = people.map(({ headers }) => headers.cookie);
  const [floor, bare] = [await runFloor(site), await runFloor(site, 'provider')];
  try {
    const bareService = relyingParty('', BARE_CLIENT);
    // Anew for each round, as its store forgets a session once a thousand newer things have come.
    const atBare = (routine: (cookie: string) => Routine): Routine[] =>
      people.map(() => async (line) => routine(await signInToBare(bare.origin, bareService))(line));
    const [bareSignOns, signOns, bareRefreshes, refreshes, reads, userinfos, introspections, bareUserinfos] =
      await medianRates([
        ...[signingOn, refreshing].flatMap((routine) => [
          { origin: bare.origin, routines: atBare(routine(bareService)) },
          { origin: site.origin, routines: cookies.map(routine(service)) },
        ]),
        {
          origin: floor.origin,
          routines: cookies.map(() => (line) => () => line.find(/"email":/, floor.requests[0])),
        },
        { origin: site.origin, routines: cookies.map(asking(service, 'userinfo', /"email":/)) },
        { origin: site.origin, routines: cookies.map(asking(service, 'introspection', /"active":true/)) },
        { origin: bare.origin, routines: atBare(asking(bareService, 'userinfo', /"email":/)) },
      ]);
    const row = (rate: number, floorRate: number) => ({
      'a second': figure(rate),
      'its floor': figure(floorRate),
      'of floor': shareOf(rate, floorRate, GOAL),
    });
    return {
      'A whole sign-on, against bare oidc-provider': row(signOns, bareSignOns),
      'A refresh, against bare oidc-provider': row(refreshes, bareRefreshes),
      'Userinfo, against the read floor': row(userinfos, reads),
      'Introspection, against the read floor': row(introspections, reads),
      "Bare oidc-provider's userinfo, against the read floor": {
        ...row(bareUserinfos, reads),
        'of floor': figure(bareUserinfos / reads, 2),
      },
    };
  } finally {
    floor.stop();
    bare.stop();
  }
}

export const measureSignOn = (stored: Stored) =>
  onCopy(stored, (copy) => onNewServer(copy, measureOn, MANY_SIGN_INS));
