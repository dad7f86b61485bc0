import { expect, test } from 'vitest';
import {
  addAccount,
  application,
  fileApplication,
  HELP_DESK,
  mailedCode,
  MEMBER,
  signedIn,
} from '#test/support/personas.ts';
import { addSecurIdHolder, signInWithPasscode } from '#test/support/scenes/securid.ts';
import { startSite } from '#test/support/site.ts';

const wrapped = (text: string) => `\u202D${text}\u202C`;

test('a pasted application is stored as the same one typed by hand', async () => {
  const site = await startSite();
  const id = await fileApplication(site, {
    phone: wrapped('+1\u00A0(555)\u00A0010\u20112030'),
    email: '\u200Ezoe@example.org\u200B ',
    first_name: '\uFEFFZoë',
    company: 'North\u00ADwind Labs',
    reason: wrapped('I build the radar simulator.\n'),
  });
  const { phone, email, first_name, company, reason } = application();
  const { body } = await (await signedIn(site, HELP_DESK)).get(`/requests/new/${id}`);
  expect(body).toMatchObject({ phone, email, first_name, company, reason });
});

test('a pasted username and token sign in', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, MEMBER);
  expect((await site.visitor().signIn(wrapped('mia'), `${token}\u200B\n`)).status).toBe(200);
});

test('a PIN and a passcode may be spaced as an authenticator shows them', async () => {
  const site = await startSite({ settings: { AUTH_METHODS: 'securid' } });
  const mia = await addSecurIdHolder(site, MEMBER);
  const bearer = await mailedCode(site, mia.email, 'pin');
  expect(
    (await site.visitor().post('/securid/set-new-pin', { pin: wrapped('9801 2214') }, { bearer })).status,
  ).toBe(200);
  const passcode = `98012214${mia.passcode().slice(8)}`.replaceAll(/\d{4}/g, '$& ');
  expect((await signInWithPasscode(site, 'mia', passcode)).status).toBe(200);
});
