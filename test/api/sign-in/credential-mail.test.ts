import { expect, test } from 'vitest';
import { ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { addAccount, mailedCode, MEMBER, signedIn } from '#test/support/personas.ts';
import { createArtifactToken, createPersonalToken } from '#test/support/scenes/access-tokens.ts';
import { cardSettings, showing } from '#test/support/scenes/cards.ts';
import { pendingRequestId } from '#test/support/scenes/groups.ts';
import { addSecurIdHolder } from '#test/support/scenes/securid.ts';
import {
  siteWithArtifactWriter,
  siteWithMember,
  subjectsMailedTo,
} from '#test/support/scenes/self-service.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { startSite } from '#test/support/site.ts';

const EMAIL = 'mia@example.org';

test('a token reset is mailed with its time and source, and without the token', async () => {
  const site = await startSite({
    time: new Date('2031-03-04T05:06:07Z'),
    settings: { BOT_CHALLENGE: 'off' },
  });
  await addAccount(site, MEMBER);
  const bearer = await mailedCode(site, EMAIL, 'reset');
  const { body } = await site.visitor('192.0.2.7').post('/accounts/credentials/reset', {}, { bearer });
  const { subject, text } = await site.lastMailTo(EMAIL);
  expect(subject).toBe('[Gatehouse] Your authentication token was changed');
  expect(text).toContain('When: 2031-03-04 05:06 UTC\nFrom: 192.0.2.7');
  expect(text).not.toContain(body.ok);
});

test('a new authenticator and a new PIN are each mailed', async () => {
  const site = await startSite({ settings: { AUTH_METHODS: 'securid' } });
  await addSecurIdHolder(site, MEMBER);
  const bearer = await mailedCode(site, EMAIL, 'pin');
  await site.visitor().post('/securid/set-new-pin', { pin: '73920518' }, { bearer });
  expect((await subjectsMailedTo(site, EMAIL)).filter((subject) => !subject.includes('code'))).toEqual([
    'A new authenticator with a PIN was added to your account',
    'Your PIN was changed',
  ]);
});

test('a card is mailed once it is in force, with who approved it and not their address', async () => {
  const { site, desk, mia } = await siteWithMember({ settings: cardSettings() });
  const cardMails = async () => (await site.mailTo(EMAIL)).filter(({ subject }) => subject.includes('card'));
  const card = showing(await makeCard(ISSUER));
  await mia.post('/cert/requests/authchange', { reason: 'I have a card now.' }, card);
  expect(await cardMails()).toEqual([]);
  await desk.post(`/requests/authchange/${await pendingRequestId(desk, 'authchange')}/approved`);
  const [mail] = await cardMails();
  expect(mail.text).toContain('By: hal');
  expect(mail.text).not.toContain('127.0.0.1');
});

test('an access token is mailed by name, with the page on which to revoke it', async () => {
  const { site, mia } = await siteWithArtifactWriter();
  for (const [create, kind, name, page] of [
    [createArtifactToken, 'Artifactory', 'CI', '/tokens/artifactory'],
    [createPersonalToken, 'personal', 'Script', '/tokens/services'],
  ] as const) {
    const { body } = await create(mia);
    const mail = await site.lastMailTo(EMAIL);
    expect(mail.subject).toContain(`A new ${kind} token`);
    expect(mail.text).toContain(`Name: ${name}`);
    expect(linkIn(mail).pathname).toBe(page);
    expect(mail.text).not.toContain(body.reference_token);
  }
});

test('a token that was refused is not mailed', async () => {
  const { site, mia } = await siteWithArtifactWriter();
  const before = await site.mailTo(EMAIL);
  expect((await createArtifactToken(mia, { groups: ['radar-artifactsAdmin'] })).status).toBe(403);
  expect(await site.mailTo(EMAIL)).toEqual(before);
});

test('a directory password is mailed', async () => {
  const site = await startSite({ settings: await directoryAt(), adapters: { directory: undefined } });
  await (await signedIn(site, MEMBER)).post('/directory-passwords', { name: 'Laptop', expiry: 30 });
  expect(await subjectsMailedTo(site, EMAIL)).toEqual(['A new directory password was added to your account']);
});
