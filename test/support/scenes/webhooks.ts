import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { type Received, type Receiver, startReceiver } from '#test/support/doubles/webhook-receiver.ts';
import { addAccount, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { startSite } from '#test/support/site.ts';

/** Stands for the part of a chat room's address that lets anyone post there. */
export const SECRET_PATH = '/services/T0/B0/only-the-room-knows';

export async function receiverForTest() {
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  return receiver;
}

/** The payload, if the standardwebhooks library takes its signature. */
export function verified(secret: string, { body, headers }: Received) {
  return new Webhook(secret).verify(body, headers);
}

export async function addWebhook(admin: Caller, receiver: Receiver, fields: object = {}) {
  const sent = { url: receiver.url + SECRET_PATH, events: ['account.locked'], ...fields };
  const { status, text, body } = await admin.post('/webhooks', sent);
  if (status !== 200) throw new Error(`The webhook was refused: ${text}`);
  const path = `/webhooks/${body.id}`;
  return { id: body.id as string, secret: body.secret as string, path };
}

/** A site with the site admin ada, the member mia, and a webhook that by default hears of locks. */
export async function siteWithWebhook(fields: object = {}, settings: Record<string, string> = {}) {
  const receiver = await receiverForTest();
  const site = await startSite({ settings: { WEBHOOK_HOSTS: receiver.host, ...settings } });
  const ada = await signedIn(site, SITE_ADMIN);
  await addAccount(site, MEMBER);
  const webhook = await addWebhook(ada, receiver, fields);
  return {
    site,
    ada,
    receiver,
    webhook,
    /** Runs what is due, and gives all that the endpoint has been sent. */
    payloads: async () => {
      await site.worker.catchUp();
      return receiver.payloads();
    },
    deliveries: async (query = '') => (await ada.get(`${webhook.path}/deliveries${query}`)).body.rows,
    standing: async () => (await ada.get(webhook.path)).body,
    /** After the clock has been moved past the end of her sign-in. */
    signInAgain: () => ada.signIn('ada', ada.account.token),
  };
}
