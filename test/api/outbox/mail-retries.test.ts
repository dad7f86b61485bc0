import { expect, onTestFinished, test } from 'vitest';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import { smtpMailer } from '#server/adapters/smtp/transports.ts';
import { runChange } from '#server/core/change.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { startSmtpListener } from '#test/support/doubles/smtp-listener.ts';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import { addAccount, MEMBER } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { type Site, startSite } from '#test/support/site.ts';

const MIA = 'mia@example.org';

const askForCode = (site: Site) =>
  site.visitor().postSolved('/mail/verifywithbotchallenge', { email: MIA, purpose: 'reset' });

/** Mail to the address arrives, but the server's answer says that it did not. */
async function siteWithLostAcceptances(address: string) {
  const smtp = await startSmtpListener();
  onTestFinished(smtp.stop);
  smtp.messageRefusals.set(address, '451 Timed out');
  const mailer = smtpMailer(smtp.url, { name: 'Gatehouse', address: 'help@example.org' });
  const site = await startSite({ adapters: { mailer } });
  const account = await addAccount(site, MEMBER);
  async function tryAgain() {
    site.clock.advance({ minutes: 20 });
    await site.worker.catchUp();
    return smtp.received.filter(({ to }) => to === address);
  }
  return { site, account, tryAgain };
}

test.for(['verification', 'enrolment'])(
  'every try of a %s mail has one id and one live code',
  async (kind) => {
    const { site, account, tryAgain } = await siteWithLostAcceptances(MIA);
    if (kind === 'verification') await askForCode(site);
    else {
      await runChange(site.core, { actor: null, source: 'test' }, async (change) =>
        change.enqueue('mail-enrolment', { accountId: account.id }),
      );
    }
    await tryAgain();
    const [first, second] = await tryAgain();
    expect([second.messageId, second.text]).toEqual([first.messageId, first.text]);
    const rows = await everyRow(site.db);
    expect(rows.codes).toHaveLength(1);
    expect(JSON.stringify(rows)).not.toContain(codeIn(first));
    expect(
      (await site.visitor().post('/accounts/verifyrequestisvalid', { email: MIA }, { bearer: codeIn(first) }))
        .status,
    ).toBe(200);
  },
);

test('a retry repeats a confirmation link, and does not bring back one that was used', async () => {
  const { site, tryAgain } = await siteWithLostAcceptances('zoe@example.org');
  await applyAs(site, 'zoe');
  await tryAgain();
  const [first, second] = await tryAgain();
  expect([second.messageId, second.text]).toEqual([first.messageId, first.text]);
  const confirm = () =>
    site.visitor().post('/mail/confirm', { secret: secretFromFragment(linkIn(first).hash) });
  expect((await confirm()).status).toBe(200);
  const [, , third] = await tryAgain();
  expect(third.messageId).not.toBe(first.messageId);
  expect((await confirm()).status).not.toBe(200);
});

test('two mails with the same words have two ids', async () => {
  const site = await startSite();
  await runChange(site.core, { actor: null, source: 'test' }, async (change) => {
    for (let time = 0; time < 2; time++) change.notify(MIA, { subject: 'Hello', paragraphs: [] });
  });
  expect(new Set((await site.mailTo(MIA)).map(({ id }) => id)).size).toBe(2);
});

test.for([
  [20, 1],
  [45, 30],
])('after an outage of %i minutes, a code is sent within %i', async ([outage, wait]) => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  await askForCode(site);
  site.mailbox.failure = new Error('Connection refused');
  for (let minute = 0; minute < outage; minute++) {
    site.clock.advance({ minutes: 1 });
    await site.worker.catchUp();
  }
  expect((await site.db.selectFrom('jobs').selectAll().execute())[0].attempts).toBe(Math.min(outage, 31));
  site.mailbox.failure = undefined;
  site.clock.advance({ minutes: wait });
  expect(await site.mailTo(MIA)).toHaveLength(1);
});
