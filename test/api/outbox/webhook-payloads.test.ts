import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { EVENTS } from '#model/audit/events.ts';
import { PAYLOADS, PUBLIC_EVENTS } from '#model/webhooks/payloads.ts';
import { EVENT_NAMES } from '#model/webhooks/webhooks.ts';
import { addAccount, fileApplication, signedIn } from '#test/support/personas.ts';
import { siteScript } from '#test/support/scenes/api-keys.ts';
import { addGroup, changeMembership, GROUP_ADMIN, pendingRequestId } from '#test/support/scenes/groups.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { crowd, importFile } from '#test/support/scenes/transfer.ts';
import { siteWithWebhook } from '#test/support/scenes/webhooks.ts';
import { PUBLIC_URL } from '#test/support/site.ts';

test('a public event has a name of its own in the standard form, and sends no personal detail', () => {
  expect(new Set(EVENT_NAMES).size).toBe(PUBLIC_EVENTS.length);
  for (const { action, name, details = [] } of PUBLIC_EVENTS) {
    expect(name).toMatch(/^[a-z_]+\.[a-z_]+$/);
    expect(
      details.filter((field) => EVENTS[action].personal?.includes(field)),
      name,
    ).toEqual([]);
  }
});

test("a chat room's sentence needs no detail that is not sent", () => {
  for (const { action, name, details = [], sentence = EVENTS[action].sentence } of PUBLIC_EVENTS) {
    const detail = (field: string) => expect(details, name).toContain(field);
    // A detail that is not sent is absent, so a sentence may ask whether it is there.
    sentence({ detail, has: (field: string) => details.includes(field) });
  }
});

test('the manual lists each event with its details', () => {
  const manual = readFileSync('docs/webhooks.md', 'utf8');
  const rows = [...manual.matchAll(/^\| `(\w+\.\w+)` .*\|(.*)\|$/gm)];
  expect(Object.fromEntries(rows.map(([, name, details]) => [name, details.match(/\w+/g) ?? []]))).toEqual(
    Object.fromEntries(PUBLIC_EVENTS.map(({ name, details = [] }) => [name, details])),
  );
});

test('what is sent fits what OpenAPI describes, and holds no name, address, reason or comment', async () => {
  const { site, ada, webhook, payloads } = await siteWithWebhook({ events: EVENT_NAMES });
  const id = await fileApplication(site);
  await ada.post(`/requests/new/${id}/incomplete`, { comment: 'A private remark.' });
  await ada.post(`/requests/new/${id}/approved`, { comment: 'A private remark.' });
  await addGroup(site, 'radar', 'ada');
  await changeMembership(ada, { username: 'zoe', join: ['radar-team'], reason: 'A private remark.' });
  await ada.post('/accounts/zoe/lock', { comment: 'A private remark.' });
  await administer(ada, 'close', 'zoe');
  await ada.post(`${webhook.path}/test`);

  const sent = await payloads();
  expect(sent.map(({ type }) => type)).toEqual(
    expect.arrayContaining([
      'request.filed',
      'request.approved',
      'account.created',
      'membership.started',
      'membership.ended',
      'account.closed',
      'webhook.test',
    ]),
  );
  const { webhooks } = (await site.visitor().get('/openapi.json')).body;
  expect(new Set(Object.keys(webhooks))).toEqual(new Set([...EVENT_NAMES, 'webhook.test']));
  for (const payload of sent) {
    expect(v.parse(PAYLOADS.find(({ name }) => name === payload.type).schema, payload)).toEqual(payload);
    const { data } = webhooks[payload.type].post.requestBody.content['application/json'].schema.properties;
    expect(Object.keys(data.properties)).toEqual(expect.arrayContaining(Object.keys(payload.data)));
  }
  expect(JSON.stringify(sent)).not.toMatch(/private|For a test|Farrell|@|127\.0/);
});

test('an applicant has no account id, even once someone else has taken their username', async () => {
  const { site, ada, payloads } = await siteWithWebhook({ events: ['request.denied'] });
  await ada.post(`/requests/new/${await fileApplication(site)}/denied`, { comment: 'Not known here.' });
  site.clock.advance({ minutes: 1 });
  await addAccount(site, { username: 'zoe', email: 'another@example.org' });
  expect(await payloads()).toMatchObject([{ data: { username: 'zoe', account_id: null, kind: 'new' } }]);
});

test.for([
  [false, ['radar']],
  [true, ['radar', 'black']],
] as const)('with hidden_groups %s, a webhook hears of %j', async ([hidden_groups, groups]) => {
  const { site, ada, payloads } = await siteWithWebhook({ events: ['membership.started'], hidden_groups });
  await addGroup(site, 'radar', 'ada');
  await addGroup(site, 'black', 'ada', { visibility: 'black-admin' });
  for (const id of ['radar', 'black'])
    await changeMembership(ada, { user_group: id, username: 'mia', join: [`${id}-user`] });
  expect((await payloads()).map(({ data }) => data.group)).toEqual(groups);
});

test('a chat room is told that a request is waiting, with the way to it', async () => {
  const { site, ada, payloads } = await siteWithWebhook({ format: 'slack', events: ['request.filed'] });
  await addGroup(site, 'radar', 'ada');
  await changeMembership(await signedIn(site, GROUP_ADMIN), { join: ['radar-user'] });
  const id = await pendingRequestId(ada);
  expect((await payloads()).map(({ text }) => text)).toEqual([
    `gus filed request ${id} (membership of radar) for gus.\n${PUBLIC_URL}/group-administration/radar/${id}`,
  ]);
});

test('a chat room is told who acted, and not the name of their key', async () => {
  const { site, payloads } = await siteWithWebhook({ format: 'slack' });
  await administer(await siteScript(site, { username: 'feed', role: 'help-desk' }), 'lock', 'mia');
  expect((await payloads())[0].text).toMatch(/^feed locked the account mia\.\n/);
});

test('a chat room gets one message for a crowd, and the rest one by one', async () => {
  const { ada, payloads } = await siteWithWebhook({
    format: 'mattermost',
    events: ['account.created', 'account.locked'],
  });
  await importFile(ada, 'accounts', crowd(21));
  await administer(ada, 'lock', 'mia');
  expect((await payloads()).map(({ text }) => text.split('\n')[0])).toEqual([
    'ada locked the account mia.',
    'An account was created, 21 times. The audit log has each.',
  ]);
});

test('a chat room is told of a crowd that keeps coming once a minute', async () => {
  const { site, ada, payloads } = await siteWithWebhook({
    format: 'mattermost',
    events: ['account.created'],
  });
  const counts = async () => (await payloads()).map(({ text }) => /\d+/.exec(text)?.[0]);
  const told = [];
  for (const size of [21, 42, 63]) {
    await importFile(ada, 'accounts', crowd(size));
    told.push(await counts());
  }
  site.clock.advance({ minutes: 1 });
  expect([told.at(-1), await counts()]).toEqual([['21'], ['21', '42']]);
});

const TYPED = [
  '<!channel> <@U123> @here @all #general ~town-square',
  '<https://example.net|Sign in> [Sign in](https://example.net) ![](//example.net/p) www.example.net a@example.net',
  '*bold* _it_ `code` \\* &lt; <at>Ada</at> :smile: {{DATE(2020-01-01T00:00:00Z)}}',
].join(' ');

/** What a person typed as a group's description, as the format's product is sent it. */
async function toldOfTypedText(format: string) {
  const { site, ada, payloads } = await siteWithWebhook({ format, events: ['group.updated'] });
  await addGroup(site, 'radar', 'ada');
  const group = (await ada.get('/usergroups/radar')).body;
  await ada.post('/usergroups/radar', {
    ...group,
    groups: [],
    services: [],
    description: `${TYPED}\n# Heading`,
  });
  return (await payloads())[0];
}

/** `shown` is what is left once the product has undone its own escapes. */
function expectInertAndWhole(shown: string) {
  expect(shown).not.toMatch(/[@#~:]\w|:\/\/|\w\.\w|\{\{|\n/);
  expect(shown.replaceAll('\u200B', '')).toContain(`${TYPED} # Heading`);
}

const withoutEntities = (text: string) =>
  text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
const AUDIT_LINK = `${PUBLIC_URL}/audit?action=group.updated`;

test("people's text stays text in Slack", async () => {
  const { text, mrkdwn } = await toldOfTypedText('slack');
  const [sentence, ...rest] = text.split('\n');
  expect([mrkdwn, rest]).toEqual([false, [AUDIT_LINK]]);
  expect(sentence).not.toMatch(/[<>]/);
  expectInertAndWhole(withoutEntities(sentence));
});

test("people's text stays text in Mattermost", async () => {
  const [sentence, ...rest] = (await toldOfTypedText('mattermost')).text.split('\n');
  expect(rest).toEqual([AUDIT_LINK]);
  expect(sentence.replaceAll(/\\./g, '')).not.toMatch(/[<>[\]*_`~\\]/);
  expectInertAndWhole(withoutEntities(sentence.replaceAll(/\\(.)/g, '$1')));
});

test("people's text stays text in Teams", async () => {
  const { content } = (await toldOfTypedText('teams')).attachments[0];
  expect(content).toEqual({
    type: 'AdaptiveCard',
    version: '1.2',
    body: [{ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: expect.any(String) }] }],
    actions: [{ type: 'Action.OpenUrl', title: 'Open', url: AUDIT_LINK }],
  });
  expectInertAndWhole(content.body[0].inlines[0].text);
});
