import { setTimeout as sleep } from 'node:timers/promises';
import { type Receiver, startReceiver } from '#test/support/doubles/webhook-receiver.ts';
import { waitFor } from '#test/support/wait-for.ts';
import { everyRead } from './beside.ts';
import { onCopy, type Stored } from './databases.ts';
import { openLine } from './line.ts';
import { callsPerSecond, percentile } from './measure.ts';
import { lookUpsOf } from './reads.ts';
import { figure, type Figures, judged, megabytesUnderLoad } from './report.ts';
import { onNewServer, type RunningSite } from './running-site.ts';
import { addService } from './sign-on.ts';
import { succeeded } from './small-writes.ts';

const IDLE_MB = 150;
const SOAK_SECONDS = 180;
/** The soak is reported in this many spells. The first is spent warming up, and the last is compared with the second. */
const SPELLS = 6;
const FLAT_WITHIN = 1.1;
const SAMPLES_A_SPELL = 6;

/** Gives what uses each feature once. The server loads a feature's libraries at its first use. */
async function turnOnEveryFeature(site: RunningSite, receiver: Receiver) {
  const { siteAdmin, member } = site.as;
  const service = await addService(site, [member]);
  const events = ['permission_group.added', 'permission_group.deleted'];
  await succeeded(siteAdmin.post('/webhooks', { url: receiver.url, events }));
  const [lookUp] = site.target(...lookUpsOf(site.sizes)).requests;
  return async () => {
    const line = await openLine(site.origin);
    try {
      await service.refresh(line, await service.signOn(line, member.headers.cookie));
      await line.time(lookUp);
    } finally {
      line.close();
    }
    await succeeded(member.post('/sessions/passkey/options'));
    const delivered = receiver.received.length + events.length;
    for (const method of ['POST', 'DELETE'])
      await succeeded(
        siteAdmin.call(
          method,
          '/usergroups/team0/permission-group/team0-soak',
          method === 'POST' ? {} : undefined,
        ),
      );
    await waitFor('the webhooks', () => receiver.received.length >= delivered);
  };
}

async function measureOn(site: RunningSite, receiver: Receiver, soakSeconds: number): Promise<Figures> {
  const callEveryFeature = await turnOnEveryFeature(site, receiver);
  await callEveryFeature();
  await sleep(5000);
  const idle = site.memory().now;
  // V8 gives back its room for new objects only after about half a minute.
  await sleep(30_000);
  const longIdle = site.memory().now;

  const reads = site.target(...everyRead(site), ...lookUpsOf(site.sizes));
  const seconds = soakSeconds / SPELLS / SAMPLES_A_SPELL;
  const bySpell: number[] = [];
  let calls = 0;
  for (let spell = 0; spell < SPELLS; spell += 1) {
    const samples: number[] = [];
    for (let sample = 0; sample < SAMPLES_A_SPELL; sample += 1) {
      const [rate] = await Promise.all([callsPerSecond(reads, seconds), callEveryFeature()]);
      calls += rate * seconds;
      samples.push(site.memory().now);
    }
    bySpell.push(percentile(samples, 0.5));
  }

  const isFlat = bySpell[SPELLS - 1] <= bySpell[1] * FLAT_WITHIN;
  return {
    'Ready after, s': { '': figure(site.startSeconds, 2) },
    'Idle for 5 s, MB': { '': judged(figure(idle), idle < IDLE_MB) },
    'Idle for 35 s, MB': { '': judged(figure(longIdle), longIdle < IDLE_MB) },
    'Peak of the soak, MB': { '': megabytesUnderLoad(site.memory().peak) },
    [`Each ${soakSeconds / SPELLS} s of the soak, MB`]: {
      '': judged(bySpell.map((each) => figure(each)).join(', '), isFlat),
    },
    'Calls in the soak': { '': figure(calls) },
  };
}

export async function measureMemory(stored: Stored, soakSeconds = SOAK_SECONDS) {
  const receiver = await startReceiver();
  const settings = { WEBHOOK_HOSTS: receiver.host };
  return onCopy(stored, (copy) =>
    onNewServer(copy, (site) => measureOn(site, receiver, soakSeconds), settings),
  ).finally(receiver.stop);
}
