import { setTimeout as sleep } from 'node:timers/promises';
import type { Caller } from '#test/support/caller.ts';
import { type Receiver, startReceiver } from '#test/support/doubles/webhook-receiver.ts';
import { waitFor } from '#test/support/wait-for.ts';
import type { Stored } from './databases.ts';
import { percentile } from './measure.ts';
import { BIG_GROUP } from './population.ts';
import { figure, type Figures, judged } from './report.ts';
import { runSite } from './running-site.ts';

const GOAL_MS = 2000;
/** Even, as every second change undoes the one before. */
const CHANGES = 20;

/** Each from sending the change until the endpoint has its delivery. */
async function deliveryTimes(receiver: Receiver, change: (isUndoing: boolean) => ReturnType<Caller['call']>) {
  const times: number[] = [];
  for (let made = 0; made < CHANGES; made += 1) {
    // So that the changes fall all over the second between two of the worker's looks.
    await sleep((made * 1000) / CHANGES);
    const before = receiver.received.length;
    const start = performance.now();
    const { status, text } = await change(made % 2 === 1);
    if (status !== 200) throw new Error(`A change was refused: ${text}`);
    await waitFor('the delivery', () => receiver.received.length > before);
    times.push(performance.now() - start);
  }
  const slowest = percentile(times, 1);
  return {
    'median, ms': figure(percentile(times, 0.5)),
    'slowest, ms': judged(figure(slowest), slowest < GOAL_MS),
  };
}

export async function measureWebhooks(stored: Stored): Promise<Figures> {
  const receiver = await startReceiver();
  const site = await runSite(stored, { WEBHOOK_HOSTS: receiver.host });
  const { siteAdmin } = site.as;
  try {
    const events = ['permission_group.added', 'permission_group.deleted'];
    const { id } = (await siteAdmin.post('/webhooks', { url: receiver.url, events })).body;
    // The slowest kind of change: it queues no mail, so nothing wakes the worker before its next look.
    const path = `/usergroups/${BIG_GROUP}/permission-group/${BIG_GROUP}-timed`;
    const times = await deliveryTimes(receiver, (isUndoing) =>
      isUndoing ? siteAdmin.call('DELETE', path) : siteAdmin.post(path),
    );
    await siteAdmin.call('DELETE', `/webhooks/${id}`);
    return { 'A webhook leaves within 2 seconds of its commit': times };
  } finally {
    await site.stop();
    await receiver.stop();
  }
}
