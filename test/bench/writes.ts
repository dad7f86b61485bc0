import { onCopy, type Stored, withStored } from './databases.ts';
import { medianRates, type Routine } from './measure.ts';
import { figure, type Figures, shareOf } from './report.ts';
import { onNewServer, runFloor, type RunningSite } from './running-site.ts';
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

async function measureOn(site: RunningSite): Promise<Figures> {
  const people = await signInPeople(site, CONNECTIONS);
  const changes = people.map((person) => inTurn(subscriptionChanges(person)));
  const signIns = await Promise.all(people.map(async (person) => inTurn(await tokenSignIns(site, person))));
  const [floor, turns] = [await runFloor(site, 'write'), await runFloor(site, 'turns')];
  const start = new Date();
  const loads = [
    { origin: floor.origin, routines: people.map(() => inTurn(floor.requests).routine) },
    ...[changes, signIns].map((senders) => ({
      origin: site.origin,
      routines: senders.map(({ routine }) => routine),
    })),
  ];
  const alone = loads.map(({ origin, routines }) => ({ origin, routines: routines.slice(0, 1) }));
  const [floorRate, changeRate, signInRate, floorAlone, changesAlone, signInsAlone, turnRate] =
    await medianRates([
      ...loads,
      ...alone,
      { origin: turns.origin, routines: people.map(() => inTurn(turns.requests).routine) },
    ])
      .finally(floor.stop)
      .finally(turns.stop);
  await requireRecords(site, start, ['subscription.started', 'subscription.ended'], changes);
  await requireRecords(site, start, ['sign-in.started'], signIns);

  const row = (rate: number, share: string) => ({ 'calls/s': figure(rate), 'of floor': share });
  return {
    [`Write floor, ${CONNECTIONS} connections`]: row(floorRate, ''),
    'The same in turns, with six empty statements': row(turnRate, figure(turnRate / floorRate, 2)),
    [`Small changes, ${CONNECTIONS} connections`]: row(
      changeRate,
      shareOf(changeRate, floorRate, GOALS.changes),
    ),
    [`Token sign-ins, ${CONNECTIONS} connections`]: row(
      signInRate,
      shareOf(signInRate, floorRate, GOALS.signIns),
    ),
    'Write floor, one connection': row(floorAlone, ''),
    'Small changes, one connection': row(changesAlone, figure(changesAlone / floorAlone, 2)),
    'Token sign-ins, one connection': row(signInsAlone, figure(signInsAlone / floorAlone, 2)),
  };
}

export const measureWrites = (stored: Stored) =>
  onCopy(stored, (copy) => onNewServer(copy, measureOn, MANY_SIGN_INS));
