import { onCopy, type Stored, withStored } from './databases.ts';
import { medianRates, type Routine } from './measure.ts';
import { figure, type Figures, shareOf } from './report.ts';
import { onNewServer, type Person, runFloor, type RunningSite } from './running-site.ts';
import { MANY_SIGN_INS, signInPeople, subscriptionChanges, tokenSignIns } from './small-writes.ts';

/** Shares of the write floor, over many connections. One connection has no goal. */
const GOALS = { changes: 0.5, signIns: 0.35 };
const CONNECTIONS = 32;

/** Sends the requests in turn, and goes on in each round from where it stopped in the last. */
function inTurn(requests: Buffer[]) {
  let sent = 0;
  const routine: Routine = (line) => () => line.time(requests[sent++ % requests.length]);
  return { routine, sent: () => sent };
}
type Sender = ReturnType<typeof inTurn>;

/** A call that changes nothing is answered with a 200 too, but leaves no record. */
async function requireRecords(site: RunningSite, since: Date, actions: string[], senders: Sender[]) {
  const { records } = await withStored(site, ({ db }) =>
    db
      .selectFrom('audit_log')
      .select(db.fn.countAll().as('records'))
      .where('action', 'in', actions)
      .where('recorded_at', '>=', since.toISOString())
      .executeTakeFirstOrThrow(),
  );
  const calls = senders.reduce((total, { sent }) => total + sent(), 0);
  if (Number(records) !== calls)
    throw new Error(`${calls} calls left ${records} records of ${actions.join(' or ')}.`);
}

async function sendersOf(site: RunningSite, people: Person[]) {
  return [
    people.map((person) => inTurn(subscriptionChanges(person))),
    await Promise.all(people.map(async (person) => inTurn(await tokenSignIns(site, person)))),
  ];
}

const loadOn =
  ({ origin }: { origin: string }) =>
  (senders: Sender[]) => ({ origin, routines: senders.map(({ routine }) => routine) });

async function measureOn(site: RunningSite): Promise<Figures> {
  const people = await signInPeople(site, CONNECTIONS * 2);
  const [changes, signIns] = await sendersOf(site, people.slice(0, CONNECTIONS));
  const bareSenders = await sendersOf(site, people.slice(CONNECTIONS));
  const floors = [
    await runFloor(site, 'write'),
    await runFloor(site, 'turns'),
    await runFloor(site, 'bareWrites'),
  ];
  const [floor, turns, bare] = floors;
  const ownLoad = (each: typeof floor) => loadOn(each)(changes.map(() => inTurn(each.requests)));
  const start = new Date();
  const loads = [ownLoad(floor), ...[changes, signIns].map(loadOn(site))];
  const alone = loads.map(({ origin, routines }) => ({ origin, routines: routines.slice(0, 1) }));
  const rates = await medianRates([
    ...loads,
    ...alone,
    ownLoad(turns),
    ...bareSenders.map(loadOn(bare)),
  ]).finally(() => floors.forEach((each) => each.stop()));
  const [floorRate, changeRate, signInRate, floorAlone, changesAlone, signInsAlone, turnRate, ...bareRates] =
    rates;
  const [changeBound, signInBound] = bareRates.map((rate) => figure(rate / floorRate, 2));
  await requireRecords(site, start, ['subscription.started', 'subscription.ended'], changes);
  await requireRecords(site, start, ['sign-in.started'], signIns);

  const row = (rate: number, share: string, bound = '') => ({
    'calls/s': figure(rate),
    'of floor': share,
    bound,
  });
  return {
    [`Write floor, ${CONNECTIONS} connections`]: row(floorRate, ''),
    'The same in turns, with six empty statements': row(turnRate, figure(turnRate / floorRate, 2)),
    [`Small changes, ${CONNECTIONS} connections`]: row(
      changeRate,
      shareOf(changeRate, floorRate, GOALS.changes),
      changeBound,
    ),
    [`Token sign-ins, ${CONNECTIONS} connections`]: row(
      signInRate,
      shareOf(signInRate, floorRate, GOALS.signIns),
      signInBound,
    ),
    'Write floor, one connection': row(floorAlone, ''),
    'Small changes, one connection': row(changesAlone, figure(changesAlone / floorAlone, 2)),
    'Token sign-ins, one connection': row(signInsAlone, figure(signInsAlone / floorAlone, 2)),
  };
}

export const measureWrites = (stored: Stored) =>
  onCopy(stored, (copy) => onNewServer(copy, measureOn, MANY_SIGN_INS));
