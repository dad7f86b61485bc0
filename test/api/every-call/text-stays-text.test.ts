import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test } from 'vitest';
import { smtpMailer } from '#server/adapters/smtp/transports.ts';
import { unguardCell } from '#server/base/text/csv-writer.ts';
import type { Caller } from '#test/support/caller.ts';
import { startSmtpListener } from '#test/support/doubles/smtp-listener.ts';
import { application, CONTACT_DETAILS, mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { groupRequest, pendingRequestId } from '#test/support/scenes/groups.ts';
import { listRequest } from '#test/support/scenes/lists.ts';
import { exportFile } from '#test/support/scenes/transfer.ts';
import { type Site, startSite } from '#test/support/site.ts';

/** For each kind: what is typed on one line, and what is typed where line breaks are allowed. */
const TEXTS = [
  ['markup', '<img src=x onerror="go()">&amp;', '</pre>\n<script>go()</script>'],
  ['a formula', '=1+1",=2+2;=3+3', '@SUM(1)\n=2+2\t-3+3'],
  [
    'a header',
    '+=?utf-8?q?=0ABcc:_eve@example.org?=',
    '-a\nBcc: eve@example.org\nContent-Type: text/html\n\n.\n--b',
  ],
];

const MAIL_HEADERS =
  /^(from|to|subject|date|message-id|auto-submitted|mime-version|content-type|content-transfer-encoding)$/;

/** Fills every field that takes free text, and takes each request to a decision. */
async function typeEverywhere(site: Site, line: string, paragraph: string) {
  const ada = await signedIn(site, SITE_ADMIN);
  const mia = await signedIn(site, { username: 'mia' });
  const bo = await signedIn(site, { username: 'bo' });
  const visitor = site.visitor();
  const [reason, comment] = [paragraph, paragraph];
  async function post(caller: Caller, path: string, body: object, bearer?: string) {
    const answer = await caller.post(path, body, { bearer });
    expect(answer.status, `${path}: ${answer.text}`).toBe(200);
    return answer.body;
  }
  const decide = async (kind: string, verdict: string) =>
    post(ada, `/requests/${kind}/${await pendingRequestId(ada, kind)}/${verdict}`, { comment });
  async function denyThenApprove(kind: string, file: () => Promise<unknown>) {
    for (const verdict of ['denied', 'approved']) {
      await file();
      await decide(kind, verdict);
    }
  }

  const address = { street: line, city: line, state: line, zip: line, country: line };
  const details = { ...CONTACT_DETAILS, address, company: line, project: line, reason };
  const applicant = application({ ...details, authenticationType: 'securid', bindingId: line });
  await denyThenApprove('new', async () => {
    await post(visitor, '/requests/new', applicant);
    await decide('new', 'comment');
    await decide('new', 'incomplete');
    await post(
      visitor,
      '/requests/new/pending',
      { comment },
      await mailedCode(site, applicant.email, 'status'),
    );
  });
  const group = { name: line, description: paragraph, reason };
  await denyThenApprove('usergroup', () => post(mia, '/requests/usergroup', groupRequest(group)));
  await post(mia, '/usergroups/radar', { ...group, open_access: false });
  const joining = { user_group: 'radar', join: ['radar-team'], reason };
  await denyThenApprove('membership', () => post(bo, '/requests/membership/new', joining));
  await post(mia, '/requests/membership/update', { ...joining, username: 'bo', join: ['radar-admin'] });
  const list = listRequest({ description: line, reason });
  await denyThenApprove('mailinglist', () => post(mia, '/requests/mailinglist', list));

  await post(mia, '/accounts/mia', details);
  await post(mia, '/requests/renewal', { reason });
  await post(mia, '/tokens', { description: line, expiry: 1, groups: ['radar-admin'] });
  await post(mia, '/requests/membership/update', { user_group: 'radar', leave: ['radar-admin'], reason });
  const moving = { username: 'mia', email: '=mia+1@example.org', reason };
  await denyThenApprove('profilechange', () => post(mia, '/requests/profilechange', moving));
  await denyThenApprove('authchange', () =>
    post(mia, '/securid/authchange-certificate-to-securid', { bindingId: line, reason }),
  );

  await post(ada, '/accounts/bo/lock', { comment });
  await denyThenApprove('unlock', async () =>
    post(visitor, '/requests/unlock', { reason }, await mailedCode(site, 'bo@example.org', 'unlock')),
  );
  await post(ada, '/accounts/bo/lock', { comment });
  await post(ada, '/accounts/bo/unlock', { comment });
  await post(ada, '/requests/close', { username: 'bo', reason });
  await post(ada, '/audit/export', { person: line, group: line, action: line });
  await site.worker.catchUp();
  return ada;
}

async function siteWith(line: string, paragraph: string) {
  const site = await startSite({
    settings: {
      AUTH_METHODS: 'token,securid',
      BOT_CHALLENGE: 'off',
      ADDRESS_LIMITS: 'state=99,zip=99,country=99',
    },
  });
  return { site, admin: await typeEverywhere(site, line, paragraph) };
}

test.for(TEXTS)(
  '%s that someone typed is plain text in every mail, and in no header',
  async ([, line, paragraph]) => {
    const { site } = await siteWith(line, paragraph);
    const smtp = await startSmtpListener();
    onTestFinished(smtp.stop);
    const mailer = smtpMailer(smtp.url, { name: 'Gatehouse', address: 'help@example.org' });
    const { sent } = site.mailbox;
    await Promise.all(sent.map(mailer.send));

    expect(smtp.received).toHaveLength(sent.length);
    expect(smtp.received).toEqual(
      expect.arrayContaining(
        sent.map(({ id, logo: _logo, ...mail }) =>
          expect.objectContaining({ ...mail, messageId: `<${id}@example.org>`, recipients: [mail.to] }),
        ),
      ),
    );
    for (const { headers, html } of smtp.received) {
      expect(headers.filter(({ key }) => !MAIL_HEADERS.test(key))).toEqual([]);
      expect(headers.find(({ key }) => key === 'content-type')?.value).toMatch(/^multipart\/alternative;/);
      const tags = html?.match(/(?<=<)\w+/g) ?? [];
      expect(
        tags.filter((tag) => !/^(html|head|meta|title|body|table|tr|td|span|h1|p|br|a)$/.test(tag)),
      ).toEqual([]);
      for (const [, address] of html?.matchAll(/ href="([^"]*)"/g) ?? [])
        expect(address).toMatch(/^(http:\/\/portal\.test\/|mailto:help@)/);
    }
    const quoting = (typed: string) => sent.filter(({ text }) => text.includes(typed));
    // Seven denials and two questions; the notices of the new token and of its revocation.
    expect([quoting(paragraph).length, quoting(line).length]).toEqual([9, 2]);
  },
);

test.for(TEXTS)('%s that someone typed is one cell of text in every export', async ([, line, paragraph]) => {
  const { admin } = await siteWith(line, paragraph);
  const files = {
    accounts: await exportFile(admin, 'accounts'),
    groups: await exportFile(admin, 'groups'),
    memberships: await exportFile(admin, 'memberships'),
    audit: (await admin.post('/audit/export')).body.csv,
  };
  const tables: Record<string, Record<string, string>[]> = {};
  for (const [name, file] of Object.entries(files)) {
    // The parser refuses a row with more or fewer cells than the header.
    const [header, ...rows] = parse(file, { bom: true });
    expect(rows.flat().filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    tables[name] = rows.map((row) =>
      Object.fromEntries(row.map((cell, at) => [header[at], unguardCell(cell)])),
    );
  }

  const typed = {
    street: line,
    city: line,
    state: line,
    zip: line,
    country: line,
    company: line,
    project: line,
  };
  expect(tables.accounts).toMatchObject([
    { username: 'ada' },
    { ...typed, reason: paragraph, email: '=mia+1@example.org' },
    { username: 'bo' },
    { ...typed, reason: paragraph },
  ]);
  expect(tables.groups).toMatchObject([{ name: line, description: paragraph }]);
  const closing = tables.audit.find(({ action }) => action === 'account.closed');
  expect(closing?.sentence).toContain(paragraph);
  expect(JSON.parse(closing?.details).reason).toBe(paragraph);
});
