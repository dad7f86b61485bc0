import { screen, within } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import { mintSetUpLink } from '#server/changes/accounts/set-up-link.ts';
import { ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { PASSCODES, radiusSettings } from '#test/support/doubles/radius-script.ts';
import { radiusStandIn } from '#test/support/doubles/radius-stand-in.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { addAccount, AUDITOR, HELP_DESK, mailedCode, MEMBER, signedIn } from '#test/support/personas.ts';
import {
  addCardHolder,
  cardSettings,
  holding,
  showing,
  signedInWithCard,
} from '#test/support/scenes/cards.ts';
import { addSecurIdHolder, codeAt, PIN, signInWithPasscode } from '#test/support/scenes/securid.ts';
import { network, refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectFieldError,
  expectLink,
  expectText,
  field,
  fillIn,
  follow,
  openTab,
  press,
  pressInDialog,
  renderApp,
  select,
  signInOnScreen,
  tick,
} from '#test/support/screens/render-app.tsx';
import { proveAddress } from '#test/support/screens/verify-on-screen.ts';
import { type Site, startSite } from '#test/support/site.ts';

const EMAIL = 'mia@example.org';

const siteWith = (settings: Record<string, string> = {}) =>
  startSite({ settings: cardSettings({ BOT_CHALLENGE: 'off', ...settings }) });

/** The address of the link in a code's mail. */
async function mailedLink(site: Site, purpose: string, email = EMAIL) {
  await mailedCode(site, email, purpose);
  const { pathname, hash } = linkIn(await site.lastMailTo(email));
  return pathname + hash;
}

test.for([
  '/register-certificate',
  '/register-cac',
  '/register-rsa-client',
  '/set-new-pin',
  '/set-up-authenticator',
])('%s leads to the sign-in page where the site lacks that method', async (path) => {
  await renderApp((await startSite()).visitor(), path);
  await expectAddress('/login');
});

describe('signing in', () => {
  test('with a card goes to the card origin, and nothing else does', async () => {
    const site = await siteWith({ CERT_URL: 'http://portal.test:8443' });
    const elsewhere = new Set<string>();
    network.events.on('request:start', ({ request }) => {
      if (request.url.includes(':8443')) elsewhere.add(request.url);
    });
    await renderApp(holding(site.visitor(), (await addCardHolder(site, MEMBER)).card), '/login');
    await openTab('Returning Users');
    await press('Certificate Login');
    await expectAddress('/profile');
    network.events.removeAllListeners('request:start');
    expect([...elsewhere]).toEqual(['http://portal.test:8443/accounts/rest/cert/sessions']);
  });

  test.for([
    ['the built-in verifier', {}, '1234567', 8],
    ['a RADIUS server', radiusSettings(1812), '12345', 6],
  ] as const)(
    'asks for a code as long as the shortest that %s takes',
    async ([, settings, code, shortest]) => {
      const site = await startSite({ settings: { ...settings, AUTH_METHODS: 'securid' } });
      await renderApp(site.visitor(), '/login');
      await openTab('Returning Users');
      await fillIn({ 'One-Time Code': code });
      await press('Sign In');
      await expectFieldError('One-Time Code', `One-time code must be at least ${shortest} characters.`);
    },
  );

  test('returns to the form when a challenge is left or answered wrongly', async () => {
    const site = await startSite({
      settings: radiusSettings((await radiusStandIn()).port, { AUTH_METHODS: 'securid' }),
    });
    await addAccount(site, { ...MEMBER, authenticationType: 'securid' });
    await renderApp(site.visitor(), '/login');
    await openTab('Returning Users');
    const meetChallenge = async () => {
      await fillIn({ 'Username or Email': 'mia', PIN, 'One-Time Code': PASSCODES.outOfStep.slice(8) });
      await press('Sign In');
      await expectText('Wait for the token to change');
    };
    await meetChallenge();
    await press('Start over');
    await meetChallenge();
    await fillIn({ 'Your Answer': '00000000' });
    await press('Continue');
    await expectText('do not match an account');
    await meetChallenge();
    await fillIn({ 'Your Answer': PASSCODES.nextCode });
    await press('Continue');
    await expectAddress('/profile');
  });

  test('with a token, on a site without them, is reached from the help page alone', async () => {
    const site = await siteWith({ AUTH_METHODS: 'certificate' });
    const secret = String(await mintSetUpLink(site.core)).split('=')[1];
    const { body } = await site.visitor().post('/setup', {
      secret,
      username: 'ada',
      email: 'ada@example.org',
      first_name: 'Ada',
      last_name: 'Admin',
    });
    const { unmount } = await renderApp(site.visitor(), '/login?redirect=/profile');
    await field('Certificate Authentication');
    expect(screen.queryByText('Token Authentication')).toBeNull();
    unmount();
    await renderApp(site.visitor(), '/login-help.html');
    await follow('sign in with a token');
    await signInOnScreen('ada', body.ok);
    await expectLink('Change Authentication Method', '/change-auth-type');
  });
});

test.for([
  {
    who: 'a member',
    persona: MEMBER,
    text: 'Success! You may now use your PKI digital certificate to log in.',
  },
  { who: 'staff', persona: AUDITOR, text: 'Request submitted. You will be notified when it is approved.' },
])(
  'with automatic approval on, a card registered by $who gets the text that fits',
  async ({ persona, text }) => {
    const site = await siteWith({ CERT_AUTO_APPROVE: 'on' });
    const { email } = await addAccount(site, persona);
    await renderApp(holding(site.visitor(), await makeCard(ISSUER)), '/register-cac');
    await expectAddress('/register-certificate');
    await proveAddress(site, email);
    await press('Register Certificate');
    await expectText(text);
  },
);

test.for([
  { citizenship: ['US'], marked: undefined },
  { citizenship: ['US', 'CA'], marked: 'US, CA' },
  { citizenship: [], marked: 'Not stated in the certificate' },
])('the certificate block marks the citizenship $citizenship as $marked', async ({ citizenship, marked }) => {
  await renderApp(
    await signedInWithCard(await siteWith(), MEMBER, await makeCard(ISSUER, { citizenship })),
    '/profile',
  );
  const block = await screen.findByRole('region', { name: 'Certificate' });
  expect(block).toHaveTextContent('OFARRELL.ZOE.A.1234567890DoD, PKI, CONTRACTOR U.S. Government US');
  expect(block.querySelector('mark')?.textContent).toBe(marked);
});

test('registering an RSA client has help and downloads, and a lapsed code costs nothing that was typed', async () => {
  const site = await siteWith({ SECURID_MAC_URL: 'https://downloads.example.org/mac' });
  await addSecurIdHolder(site, MEMBER);
  const { calls } = await renderApp(site.visitor(), await mailedLink(site, 'rsa'));
  await expectLink('Mac', 'https://downloads.example.org/mac');
  expect(screen.queryByRole('link', { name: 'Windows' })).toBeNull();
  await press('Where do I find this information?');
  await expectLink('login help', '/login-help.html', await screen.findByRole('dialog'));
  await press('Close');
  await press('Submit Request');
  await expectFieldError('Binding ID', 'must contain letters or digits');
  await fillIn({ 'Binding ID': ' ab12 ' });
  await select('Platform', 'Mac');

  site.clock.advance({ minutes: 11 });
  await press('Submit Request');
  await expectText('RSA client device registration failed. Please try again.');
  await press('Get a new code');
  await proveAddress(site, EMAIL);
  await press('Submit Request');
  await expectText('Request successfully submitted. You will be contacted when your account is updated.');
  expect(calls.at(-1)?.body).toEqual({
    email: EMAIL,
    reason: 'Providing new RSA Client information',
    bindingId: 'ab12',
    platform: 'mac',
  });
});

test('a new PIN keeps its errors on the form, and then signs in', async () => {
  const site = await siteWith();
  const { seed } = await addSecurIdHolder(site, MEMBER);
  const { store } = await renderApp(site.visitor(), await mailedLink(site, 'pin'));
  await fillIn({ 'New PIN': '1234abcd' });
  await press('Set PIN');
  await expectFieldError('New PIN', 'The PIN does not meet the requirements.');
  await fillIn({ 'New PIN': '24681357' });
  stageFailure('POST /securid/set-new-pin', refusal(429, 'Too many attempts.'), true);
  await press('Set PIN');
  await expectText('Too many attempts.');
  await press('Set PIN');
  await expectText('Your PIN has been updated.');
  await expectLink('Back to Sign-In', '/login');
  expect(JSON.stringify(store.getState())).not.toContain('24681357');
  expect((await signInWithPasscode(site, 'mia', `24681357${codeAt(site, seed)}`)).status).toBe(200);
});

test('enrolment makes no seed until asked, keeps it through a wrong code, and never stores it', async () => {
  const site = await siteWith();
  await addAccount(site, { ...MEMBER, authenticationType: 'securid' });
  const { calls, store } = await renderApp(site.visitor(), await mailedLink(site, 'authenticator'));
  await expectText('Set Up Your Authenticator');
  expect(calls.filter(({ method }) => method === 'POST')).toEqual([]);
  await press('Show QR Code');
  const seed = (await screen.findByRole('code')).textContent.replaceAll(' ', '');
  await fillIn({ 'New PIN': PIN, 'One-Time Code': codeAt(site, seed, 9) });
  await press('Finish');
  await expectFieldError('One-Time Code', 'This is not the current code.');
  expect(JSON.stringify(store.getState())).not.toContain(seed);
  await fillIn({ 'One-Time Code': codeAt(site, seed) });
  await press('Finish');
  await expectText('Your Authenticator Is Ready');
});

describe('changing the method', () => {
  test.for([
    { methods: 'token,certificate', from: 'token', offered: ['PKI digital certificate'] },
    { methods: 'token,certificate', from: 'certificate', offered: ['Authentication token'] },
    { methods: 'securid,certificate', from: 'certificate', offered: ['SecurID'] },
    { methods: 'securid,certificate', from: 'securid', offered: ['PKI digital certificate'] },
    { methods: 'token,securid,certificate', from: 'token', offered: ['SecurID', 'PKI digital certificate'] },
  ])(
    'on a site with $methods offers a $from account $offered, and suggests the first',
    async ({ methods, from, offered }) => {
      const site = await siteWith({ AUTH_METHODS: methods });
      const mia = await signedInWithCard(site, MEMBER);
      await site.db.updateTable('accounts').set({ authentication_type: from }).execute();
      await renderApp(mia, '/change-auth-type');
      const radios = within(await screen.findByRole('radiogroup')).getAllByRole('radio');
      expect(radios.map((radio) => radio.closest('label')?.textContent)).toEqual(offered);
      expect(radios[0]).toBeChecked();
    },
  );

  test('leads to the profile where there is no other', async () => {
    await renderApp(await signedIn(await startSite(), MEMBER), '/change-auth-type');
    await expectAddress('/profile');
  });

  test('to a token needs a sponsor and a reason, and ends on the profile', async () => {
    await renderApp(await signedInWithCard(await siteWith(), MEMBER), '/change-auth-type');
    await tick('Authentication token');
    await press('Submit Request');
    await expectFieldError('Government Sponsor Email', 'Please enter an email address');
    await expectFieldError('Reason', 'Please enter a reason');
    await fillIn({ 'Government Sponsor Email': 'sponsor@example.org', Reason: 'My reader broke.' });
    await press('Submit Request');
    await expectAddress('/profile');
    await expectText('Change authentication method request sent.');
    await expectText('[Authentication method change request is pending]');
  });
});

describe('the authentication-change queue', () => {
  test.for([
    ['token', false],
    ['token,securid', true],
    ['token,certificate', true],
  ] as const)('on a site with %s is in the side bar: %s', async ([AUTH_METHODS, isShown]) => {
    await renderApp(await signedIn(await siteWith({ AUTH_METHODS }), HELP_DESK), '/profile');
    await screen.findByRole('link', { name: 'New Account Requests' });
    expect(screen.queryByRole('link', { name: 'Authentication Change Requests' }) !== null).toBe(isShown);
  });

  test('shows what each request asks for, and says how it was decided', async () => {
    const site = await siteWith();
    await (
      await signedIn(site, MEMBER)
    ).post('/securid/authchange-certificate-to-securid', { bindingId: 'ab12', platform: 'mac' });
    await (
      await signedIn(site, AUDITOR)
    ).post('/cert/requests/authchange', {}, showing(await makeCard(ISSUER)));
    await renderApp(await signedIn(site, HELP_DESK), '/list-authentication-change-requests/1');
    await expectText(
      'Current AuthenticationAuthentication tokenTarget AuthenticationSecurIDBinding IDab12Platformmac',
    );
    await press('Deny');
    await expectText('Authentication Change Request denied.');
    await expectText('aud@example.org');
    await follow('[details]');
    await expectText('OFARRELL.ZOE.A.1234567890');
    await press('Approve');
    await pressInDialog('Approve');
    await expectText('Authentication Change Request approved.');
  });
});
