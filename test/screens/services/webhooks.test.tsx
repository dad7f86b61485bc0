import { screen } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import type { Receiver } from '#test/support/doubles/webhook-receiver.ts';
import { AUDITOR, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { receiverForTest, SECRET_PATH, siteWithWebhook, verified } from '#test/support/scenes/webhooks.ts';
import { network, refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectFieldError,
  expectText,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

/** Here the server shares the page's `fetch`, which msw takes over and which asks leave to call another origin. */
function answerInPlaceOf({ url, received }: Receiver) {
  const headers = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };
  network.use(
    http.all(`${url}/*`, async ({ request }) => {
      if (request.method === 'POST')
        received.push({
          path: SECRET_PATH,
          headers: Object.fromEntries(request.headers),
          body: await request.text(),
        });
      return new HttpResponse(null, { headers });
    }),
  );
}

async function shownSecret() {
  await expectText('Copy it now');
  return /whsec_[\w+/]+=/.exec(document.body.innerHTML)?.[0] ?? '';
}

test('a site admin adds a webhook, and the secret that is shown once signs its test', async () => {
  const [receiver, forbidden] = [await receiverForTest(), await receiverForTest()];
  const site = await startSite({ settings: { WEBHOOK_HOSTS: receiver.host } });
  const { store } = await renderApp(await signedIn(site, SITE_ADMIN), '/webhooks');
  await follow('Add Webhook');
  await fillIn({ Address: forbidden.url });
  await press('Add Webhook');
  await expectText('Please choose at least one event');
  await tick('account.locked');
  await press('Add Webhook');
  await expectFieldError('Address', 'is not among the hosts');
  await fillIn({ Address: receiver.url + SECRET_PATH });
  await press('Add Webhook');

  const secret = await shownSecret();
  expect(JSON.stringify(store.getState())).not.toMatch(/whsec_|only-the-room-knows/);
  await press('Done');
  answerInPlaceOf(receiver);
  await press('Send Test');
  await expectText('The test has arrived');
  expect(verified(secret, receiver.received[0])).toMatchObject({ type: 'webhook.test' });
});

test('a site admin edits a webhook, pauses it, replaces its secret and deletes it', async () => {
  const { ada, receiver, webhook, standing } = await siteWithWebhook({ name: 'HR' });
  await renderApp(ada, `${webhook.path}/edit`);
  await fillIn({ Name: '' });
  await tick('account.closed');
  await press('Save Changes');
  await expectText('The webhook has been saved.');
  expect(await standing()).toMatchObject({
    name: receiver.host,
    events: ['account.closed', 'account.locked'],
  });

  await press('Pause');
  await expectText('A site admin paused it.');
  await press('Replace Secret');
  await pressInDialog('Replace Secret');
  expect(await shownSecret()).toMatch(/^whsec_/);
  await press('Done');
  await press('Delete');
  await pressInDialog('Delete Webhook');
  await expectAddress('/webhooks');
  await expectText('There are no webhooks yet');
});

test('the log opens a delivery with its body, and sends it again', async () => {
  const { ada, receiver, webhook, payloads } = await siteWithWebhook();
  answerInPlaceOf(receiver);
  await administer(ada, 'lock', 'mia');
  await payloads();
  await renderApp(ada, webhook.path);
  await press('View delivery 1');
  await expectText('"username": "mia"');
  await press('Redeliver');
  await expectText('has been queued again');
  expect(await payloads()).toHaveLength(2);
  await tick('Failed');
  await expectText('No failed deliveries');
});

test('a failed deletion is shown, even after a test that could not be sent', async () => {
  const { ada, webhook } = await siteWithWebhook();
  stageFailure('POST /webhooks/:id/test', refusal(429, 'Too many tests.'));
  stageFailure('DELETE /webhooks/:id', refusal(503, 'The database is busy.'));
  await renderApp(ada, webhook.path);
  await press('Send Test');
  await expectText('Too many tests.');
  await press('Delete');
  await pressInDialog('Delete Webhook');
  await expectText('The database is busy.');
});

test("when a sign-in lapses, the tab keeps a webhook's name and not its address, which is a secret", async () => {
  const site = await startSite();
  await renderApp(await signedIn(site, SITE_ADMIN), '/add-webhook');
  await fillIn({ Name: 'Help desk room', Address: `https://chat.example.org${SECRET_PATH}` });
  await tick('account.locked');
  site.clock.advance({ minutes: 31 });
  await press('Add Webhook');
  await expectText('You were signed out');
  expect(sessionStorage.getItem('gatehouse.drafts')).toContain('Help desk room');
  expect(sessionStorage.getItem('gatehouse.drafts')).not.toContain(SECRET_PATH);
});

test('an auditor sees a webhook, and nothing that would change it', async () => {
  const { site, receiver, webhook } = await siteWithWebhook();
  await renderApp(await signedIn(site, AUDITOR), webhook.path);
  await expectText(receiver.url);
  expect(screen.queryByText(/Send Test|Pause|Edit Webhook|Delete/)).toBeNull();
});

test('where no host may be called, the page names the setting', async () => {
  await renderApp(await signedIn(await startSite(), SITE_ADMIN), '/webhooks');
  await expectText('in the setting GATEHOUSE_WEBHOOK_HOSTS');
  expect(screen.queryByText('Add Webhook')).toBeNull();
});
