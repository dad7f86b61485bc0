import { screen } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import {
  addAccount,
  fileApplication,
  mailedCode,
  MEMBER,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectFieldError,
  expectLink,
  expectText,
  field,
  fillIn,
  press,
  renderApp,
} from '#test/support/screens/render-app.tsx';
import { proveAddress } from '#test/support/screens/verify-on-screen.ts';
import { type Site, startSite } from '#test/support/site.ts';

describe('verification', () => {
  test('names what is missing or wrong at each step', async () => {
    const site = await startSite();
    await renderApp(site.visitor(), '/check-account-request-status');
    await press('Send Code');
    await expectFieldError('Email', 'Please enter a valid email.');

    stageFailure('POST /mail/verifywithbotchallenge', refusal(429, 'Too many attempts.'), true);
    await fillIn({ Email: 'zoe@example.org' });
    await press('Send Code');
    await expectText('Too many attempts.');
    await press('Send Code');

    await press('Verify');
    await expectFieldError('Verification Code', 'Please enter your verification code.');
    await fillIn({ 'Verification Code': 'не код' });
    await press('Verify');
    await expectText('This verification code is not valid or has expired.');
  });

  test('offers an unlock to the owner of a locked account', async () => {
    const site = await startSite();
    await addAccount(site, { ...MEMBER, status: 'locked' });
    await renderApp(site.visitor(), '/reset-authentication-token');
    await proveAddress(site, 'mia@example.org');
    await expectLink('Request an unlock', '/request-unlock');
  });
});

describe('the status check', () => {
  async function checkAfter(step?: string, comment = '') {
    const site = await startSite();
    const admin = await signedIn(site, SITE_ADMIN);
    const id = await fileApplication(site);
    if (step) await admin.post(`/requests/new/${id}/${step}`, { comment });
    await renderApp(site.visitor(), '/check-account-request-status');
    await proveAddress(site, 'zoe@example.org');
    return site;
  }

  test('tells a pending request to wait', async () => {
    await checkAfter();
    await expectText('It is waiting to be reviewed');
  });

  test('shows a denial with its comment, as text', async () => {
    await checkAfter('denied', 'No <b>contract</b>.');
    await expectText('Your request was denied No <b>contract</b>.');
  });

  test('needs a response, and keeps it when the code expires on the way', async () => {
    const site = await checkAfter('incomplete', 'Which contract?');
    await press('Submit Response');
    await expectFieldError('Response', 'A response is required.');
    await fillIn({ Response: 'N-1234' });
    site.clock.advance({ minutes: 31 });
    await press('Submit Response');
    await press('Get a new code and keep my response');
    await proveAddress(site, 'zoe@example.org');
    expect(await field('Response')).toHaveValue('N-1234');
    await press('Submit Response');
    await expectText('Your response has been received. It may take a few days to review.');
  });
});

describe('token reset', () => {
  async function openMailedLink(site: Site) {
    await addAccount(site, MEMBER);
    await mailedCode(site, 'mia@example.org', 'reset');
    const mail = await site.lastMailTo('mia@example.org');
    const { pathname, hash } = linkIn(mail);
    return { code: codeIn(mail), ...(await renderApp(site.visitor(), pathname + hash)) };
  }

  test('from a link sends nothing until the button is pressed, and keeps the token out of the store', async () => {
    const site = await startSite();
    const { calls, store, code } = await openMailedLink(site);
    await screen.findByRole('button', { name: 'Generate Token' });
    expect(calls.filter(({ method }) => method === 'POST')).toEqual([]);
    await press('Generate Token');
    const { value: token } = (await field('Authentication Token')) as HTMLTextAreaElement;
    expect((await site.visitor().signIn('mia', token)).status).toBe(200);
    expect(JSON.stringify(store.getState())).not.toMatch(new RegExp(`${token}|${code}`));
  });

  test('from an expired link leads to a new code for the same address', async () => {
    const site = await startSite();
    await openMailedLink(site);
    site.clock.advance({ minutes: 11 });
    await press('Generate Token');
    await press('Get a new code');
    expect(await field('Email')).toHaveValue('mia@example.org');
  });

  test('that fails without a text reads "Failed to generate token"', async () => {
    await openMailedLink(await startSite());
    stageFailure('POST /accounts/credentials/reset', { status: 200, body: { code: 500 } });
    await press('Generate Token');
    await expectText('Failed to generate token');
  });
});
