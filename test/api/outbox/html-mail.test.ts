import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import PostalMime from 'postal-mime';
import { expect, test } from 'vitest';
import { fileMailer } from '#server/adapters/smtp/transports.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { changeMembership, pendingRequestId, startWithGroup } from '#test/support/scenes/groups.ts';
import { type SiteOptions, startSite, temporaryFolder } from '#test/support/site.ts';

const addressesIn = (html: string) =>
  [...html.matchAll(/\b(?:href|src)="([^"]*)"/g)].map(([, address]) => address);

async function waitingMail(options: SiteOptions = {}) {
  const { site, mia } = await startWithGroup({}, options);
  await changeMembership(mia, { join: ['radar-user'] });
  return site.lastMailTo('gus@example.org');
}

const BRANDED = {
  settings: { BRAND: 'R&D <Hub>', LOGO_FILE: 'logo.png', CSS_THEME: 'teal' },
  assets: { 'logo.png': 'a picture', 'teal.css': ':root { --gatehouse-colors-brand-600: #0f766e; }' },
};

test("the HTML part has the site's name, colour and logo, loads nothing, and links only to the site", async () => {
  const { html, text, logo } = await waitingMail(BRANDED);
  expect(html).toContain('R&#38;D &#60;Hub&#62;');
  expect(html).toContain('background:#0f766e');
  expect(addressesIn(html)).toEqual([
    `cid:${logo?.cid}`,
    linkIn({ text }).href,
    'mailto:help@example.org',
    'http://portal.test/mail-settings',
  ]);
  expect(text).toBe(
    "A request for Mia Member's membership of radar is waiting for a decision.\n\n" +
      'Review it here:\nhttp://portal.test/group-administration/radar/1\n\n' +
      '-- \nR&D <Hub>\nQuestions? Write to help@example.org.\n',
  );
});

test('what a person typed is neither markup nor an address that a mail program could find', async () => {
  const { site, gus, mia } = await startWithGroup();
  await changeMembership(mia, { join: ['radar-user'] });
  const comment = '<a href="https://other.example/x">Go</a>\nwww.other.example, or eve@other.example &amp;';
  await gus.post(`/requests/membership/${await pendingRequestId(gus)}/denied`, { comment });
  const { html } = await site.lastMailTo('mia@example.org');
  expect(addressesIn(html)).toEqual(['mailto:help@example.org']);
  expect(html).not.toMatch(/other\.example|https:|eve@/);
  const shown = html
    .replaceAll('<br>', '\n')
    .replaceAll(/<[^>]*>/g, '')
    .replaceAll(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
  expect(shown).toContain(comment);
});

test.for([
  ['an SVG', { LOGO_FILE: 'logo.svg' }, undefined],
  ['too large', { LOGO_FILE: 'large.png' }, undefined],
  ['an SVG with another for mail', { LOGO_FILE: 'logo.svg', MAIL_LOGO_FILE: 'mail.png' }, 'mail.png'],
] as const)(
  'mail carries only a small picture that mail programs show: %s',
  async ([, settings, carried]) => {
    const assets = { 'logo.svg': '<svg/>', 'large.png': 'x'.repeat(100_001), 'mail.png': 'a picture' };
    const { html, logo } = await waitingMail({ settings, assets });
    expect([logo?.filename, html.includes('<img')]).toEqual([carried, carried !== undefined]);
  },
);

test('a logo for mail that mail programs would not show stops the start', async () => {
  await expect(startSite({ settings: { MAIL_LOGO_FILE: 'logo.svg' } })).rejects.toThrow(
    'GATEHOUSE_MAIL_LOGO_FILE must be a PNG, JPEG or GIF file',
  );
});

test('a mail file has both parts and the logo, and a search of it finds the link once and whole', async () => {
  const mail = await waitingMail(BRANDED);
  const folder = temporaryFolder();
  await fileMailer(folder, { name: 'Hub', address: 'help@example.org' }).send(mail);
  const file = readFileSync(join(folder, readdirSync(folder)[0]));
  expect(String(file).match(/http:\S+/g)).toEqual([linkIn(mail).href]);
  const { text, html, attachments } = await PostalMime.parse(file);
  expect([text?.trim(), html?.trim()]).toEqual([mail.text.trim(), mail.html.trim()]);
  expect(attachments).toMatchObject([
    { mimeType: 'image/png', contentId: `<${mail.logo?.cid}>`, related: true },
  ]);
});
