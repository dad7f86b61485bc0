import type { Page } from '@playwright/test';
import { ok } from '#test/demo/cast.ts';
import { ADMIN } from '#test/demo/people.ts';
import { fillIn, press } from '#test/support/browser/browser.ts';
import type { Scene } from './scene.ts';
import { type Visit, withStates } from './visit.ts';

/** A webhook with a delivery that arrived and a test that failed, and one that is paused. */
async function addWebhooks({ site, cast, wording: { text }, lead }: Scene) {
  const { receiver } = site;
  const admin = await cast.as(ADMIN);
  const add = async (name: string) => {
    const events = ['account.closed', 'role.granted', 'role.withdrawn', 'membership.ended'];
    const { id } = await ok(admin.post('/webhooks', { name, url: `${receiver.url}/tour`, events }));
    return { address: `/webhooks/${id}`, title: name };
  };
  const working = await add(text('webhook', 'Licence server', 60));
  const paused = await add('Old wiki');
  await ok(admin.post(`${paused.address}/pause`));

  for (const granted of [true, false])
    await ok(admin.call('PUT', `/accounts/${lead.username}/roles`, { role: 'auditor', granted }));
  await site.worker.catchUp();
  receiver.answer = 502;
  await ok(admin.post(`${working.address}/test`));
  receiver.answer = 200;
  return { working, paused };
}

export async function webhookVisits(scene: Scene): Promise<Visit[]> {
  const { working, paused } = await addWebhooks(scene);
  async function add(page: Page) {
    await fillIn(page, { Address: `${scene.site.receiver.url}/added` });
    await page.getByText('service.retired').click();
    await press(page, 'Add Webhook');
  }
  const viewOldest = (page: Page) =>
    page
      .getByRole('button', { name: /^View delivery/ })
      .last()
      .click();
  return [
    { name: 'webhooks', address: '/webhooks', title: 'Webhooks', shows: 'Help desk room' },
    ...withStates(
      { name: 'webhook-add', address: '/add-webhook', title: 'Add Webhook' },
      { secret: { act: add, shows: 'Copy it now' } },
    ),
    ...withStates(
      { name: 'webhook', ...working, shows: 'answered 502' },
      {
        tested: { act: (page) => press(page, 'Send Test'), shows: 'The test has arrived' },
        delivery: { act: viewOldest, dialog: 'account_id' },
        replace: { act: (page) => press(page, 'Replace Secret'), dialog: 'signed with both' },
        delete: { act: (page) => press(page, 'Delete'), dialog: 'Delete the webhook' },
        paused: { ...paused, shows: 'Its events are held' },
      },
    ),
    { name: 'webhook-edit', address: `${working.address}/edit`, title: 'Edit Webhook' },
  ].map((visit) => ({ as: ADMIN, ...visit }));
}
