import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { addAccount } from '#test/support/personas.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectFieldError,
  expectText,
  field,
  fillIn,
  press,
  renderApp,
  select,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';
import { TYPED_APPLICATION } from '#test/support/typed-application.ts';

const SUCCESS =
  'Submission Success: New Account Request successfully submitted. You will be contacted when your account is activated.';

async function openForm(methods = 'token') {
  const site = await startSite({ settings: { AUTH_METHODS: methods } });
  const { calls } = await renderApp(site.visitor(), '/request-account');
  const filed = () =>
    site.db.selectFrom('requests').select(['reason', 'payload', 'last_name']).executeTakeFirstOrThrow();
  return { site, calls, filed };
}

test('an empty form asks for the address and for its confirmation', async () => {
  await openForm();
  await press('Submit Request');
  await expectFieldError('Confirm Email', 'Please enter an email address');
});

test('errors wait for submit, and then each stands at its field', async () => {
  await openForm();
  await fillIn({
    Username: 'zoe@home',
    Email: 'zoe@example.org',
    'Confirm Email': 'zoe@example.com',
    Country: 'United States of America',
  });
  expect(await field('Username')).toBeValid();
  await press('Submit Request');
  await expectFieldError('Username', 'Please avoid using email as username');
  await expectFieldError('Confirm Email', 'Email does not match');
  await expectFieldError('Country', 'Must be less than 15 characters (24/15)');
  await expectFieldError('City/Town/Locality', 'Please enter a City/Town/Locality');
  await expectFieldError('Supervisor Phone', "Please enter supervisor's phone");
});

test("the server's refusals keep what was typed, at the field if they name one, and a corrected form goes through", async () => {
  const { site, filed } = await openForm();
  await addAccount(site, { username: 'zoe', email: 'other@example.org' });
  await fillIn(TYPED_APPLICATION);
  await press('Submit Request');
  await expectFieldError('Username', 'This username is already taken. Please choose another.');

  stageFailure('POST /requests/new', refusal(503, 'Come back soon.'), true);
  await fillIn({ Username: 'zoe2' });
  expect(await field('Username')).toBeValid();
  await press('Submit Request');
  expect(await screen.findByRole('alert')).toHaveTextContent('Come back soon.');

  await press('Submit Request');
  await expectText(SUCCESS);
  expect(await filed()).toMatchObject({
    last_name: "O'Farrell-Núñez",
    reason: 'I build the radar simulator.',
  });
});

test('where certificates are the rule, a token needs a sponsor, who is noted in the reason', async () => {
  const { filed } = await openForm('token,certificate');
  await expectText('Insert your smart card');
  await fillIn(TYPED_APPLICATION);
  await tick('Exception: a token instead of a certificate');
  await field('Government Sponsor Email');
  await press('Submit Request');
  await expectFieldError('Government Sponsor Email', 'Please enter an email address');
  await fillIn({ 'Government Sponsor Email': 'lee@example.org' });
  await press('Submit Request');
  await expectText(SUCCESS);
  expect((await filed()).reason).toBe('I build the radar simulator.\n\nGovernment sponsor: lee@example.org');
});

test('a SecurID request needs a binding ID and, in that enclave, no state', async () => {
  const { filed } = await openForm('securid,certificate');
  await fillIn({ ...TYPED_APPLICATION, 'State/Province/Territory': '' });
  await tick('SecurID');
  await fillIn({ 'Binding ID': '---' });
  await press('Submit Request');
  await expectFieldError('Binding ID', 'The binding ID must contain letters or digits');
  await fillIn({ 'Binding ID': ' a1b2c3 ' });
  await select('Platform', 'Mac');
  await press('Submit Request');
  await expectText(SUCCESS);
  expect(JSON.parse((await filed()).payload)).toMatchObject({
    authenticationType: 'securid',
    bindingId: 'a1b2c3',
    platform: 'mac',
  });
});
