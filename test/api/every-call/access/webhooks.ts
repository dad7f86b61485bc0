import { runChange } from '#server/core/change.ts';
import { insertDelivery } from '#server/store/webhooks/deliveries.ts';
import { allowedHosts } from '#server/webhooks/allowed-hosts.ts';
import { addWebhook } from '#server/webhooks/manage.ts';
import { addAccount } from '#test/support/personas.ts';
import { receiverForTest } from '#test/support/scenes/webhooks.ts';
import { type AccessRow, only, type Scene } from './row.ts';

/** The test's own receiver is all that can be called, whatever address is sent. */
const settings = async () => ({ WEBHOOK_HOSTS: (await receiverForTest()).host });

async function aWebhook({ site, username }: Scene) {
  const owner = await addAccount(site, { username, role: 'site-admin' });
  const url = `http://${allowedHosts(site.core.settings)[0]}/hook`;
  const fields = { name: 'Hook', url, format: 'json', events: ['account.locked'], hidden_groups: false };
  return runChange(site.core, { actor: null, source: 'test' }, async (change) => {
    const { id } = await addWebhook(change, fields, owner);
    const created_at = change.now.toISOString();
    const delivery = await insertDelivery(change.db, { webhook_id: id, state: 'failed', created_at });
    return { input: { id, delivery: delivery.id, ...fields } };
  });
}

const viewing = ['listWebhooks', 'getWebhook', 'listDeliveries', 'getDelivery'] as const;
const managing = [
  'createWebhook',
  'updateWebhook',
  'deleteWebhook',
  'pauseWebhook',
  'resumeWebhook',
  'replaceWebhookSecret',
  'testWebhook',
  'redeliver',
  'redeliverFailed',
] as const;

export const webhookRows: AccessRow[] = [
  ...viewing.map((entry) => ({ entry, settings, arrange: aWebhook, expected: only('auditor', 'siteAdmin') })),
  ...managing.map((entry) => ({ entry, settings, arrange: aWebhook, expected: only('siteAdmin') })),
];
