import { describe, expect, test } from 'vitest';
import { createActor, fromPromise, waitFor } from 'xstate';
import { type LoginChoices, loginMachine } from '#machines/login.ts';
import { type Configuration, FALLBACK_CONFIGURATION } from '#model/configuration.ts';
import type { Session } from '#model/permissions.ts';

const ORIGIN = 'https://portal.example.org';
const MEMBER: Session = { username: 'mia', permissions: [] };

interface Staging {
  site?: Partial<Configuration>;
  redirect?: string;
  remembered?: Partial<LoginChoices>;
  load?: () => Promise<{ session: undefined; agreement: string }>;
  signIn?: () => Promise<Session>;
  answerChallenge?: (call: { input: unknown }) => Promise<Session>;
}

async function startLogin({
  site,
  redirect,
  remembered = { userType: 'returning' },
  load,
  signIn,
  answerChallenge = () => Promise.resolve(MEMBER),
}: Staging = {}) {
  const machine = loginMachine.provide({
    actors: {
      load: fromPromise(load ?? (() => Promise.resolve({ session: undefined, agreement: 'Terms' }))),
      signIn: fromPromise(signIn ?? (() => Promise.resolve(MEMBER))),
      answerChallenge: fromPromise(answerChallenge),
    },
  });
  const input = {
    site: { ...FALLBACK_CONFIGURATION, ...site },
    origin: ORIGIN,
    redirect: redirect ?? null,
    remembered,
  };
  const login = createActor(machine, { input }).start();
  const settled = () => waitFor(login, (state) => !state.hasTag('busy'));
  await settled();
  return { login, settled };
}

async function destination(staging: Staging) {
  const { login, settled } = await startLogin(staging);
  login.send({ type: 'submit' });
  const state = await settled();
  expect(state.value).toBe('signedIn');
  return state.context.destination;
}

describe('after signing in', () => {
  const site = { service_urls: { jira: 'https://jira.example.org/secure' } };

  test.for([
    ['/request-membership/radar?groups=radar-team,radar-notification-low&from=mail', 'same'],
    ['https://jira.example.org/browse/WEB-1?x=1', 'same'],
    [`${ORIGIN}/groups#top`, '/groups#top'],
  ] as const)('the redirect %s is followed', async ([redirect, expected]) => {
    expect(await destination({ site, redirect })).toBe(expected === 'same' ? redirect : expected);
  });

  test.for([
    '//other.invalid',
    '/a/../\\other.invalid',
    '/\\other.invalid',
    '/\t/other.invalid',
    '/.//other.invalid',
    'https://jira.example.org.other.invalid/',
    'https://jira.example.org@other.invalid/',
    'https://user@jira.example.org/',
    'http://jira.example.org/',
    'javascript:alert(1)',
    'profile',
  ])('the redirect %j gives the default page', async (redirect) => {
    expect(await destination({ site, redirect })).toBe('/profile');
  });

  test('a due renewal comes before the redirect, and the redirect before the wiki', async () => {
    const wiki = { wiki_url: 'https://wiki.example.org/' };
    const due = () => Promise.resolve<Session>({ ...MEMBER, permissions: ['allow-renewal'] });
    expect(await destination({ site: wiki, redirect: '/groups', signIn: due })).toBe('/renew-account');
    expect(await destination({ site: wiki, redirect: '/groups' })).toBe('/groups');
    expect(await destination({ site: wiki })).toBe('https://wiki.example.org/');
  });
});

test('the agreement cannot be skipped, even when it fails to load', async () => {
  const site = { show_login_agreement: true };
  for (const [load, expected] of [
    [undefined, 'agreement'],
    [() => Promise.reject(new Error('Down')), 'unavailable'],
  ] as const) {
    const { login } = await startLogin({ site, load });
    login.send({ type: 'submit' });
    expect(login.getSnapshot().value).toBe(expected);
  }
});

test('a method that the site does not support is neither recalled nor chosen', async () => {
  const { login } = await startLogin({ remembered: { userType: 'returning', method: 'securid' } });
  login.send({ type: 'chooseMethod', method: 'securid' });
  expect(login.getSnapshot().context.method).toBe('certificate');
});

test('while a sign-in is being checked, nothing else is accepted and the credentials are not kept', async () => {
  const { login } = await startLogin({ signIn: () => new Promise(() => undefined) });
  login.send({ type: 'submit', credentials: { id: 'mia', token: 'very-secret' } });
  const state = login.getSnapshot();
  expect(state.can({ type: 'submit' })).toBe(false);
  expect(state.can({ type: 'chooseUserType', userType: 'new' })).toBe(false);
  expect(JSON.stringify(state.context)).not.toContain('very-secret');
});

test('a challenge is answered with its handle, once at a time, and the answer is not kept', async () => {
  const asked = { message: 'Next code?', code: 401, challenge: 'handle' };
  const answers: unknown[] = [];
  const answerChallenge = ({ input }: { input: unknown }) =>
    new Promise<Session>(() => void answers.push(input));
  const { login, settled } = await startLogin({ signIn: () => Promise.reject(asked), answerChallenge });
  login.send({ type: 'submit' });
  expect((await settled()).context).toMatchObject({ question: { prompt: 'Next code?' }, failure: undefined });
  login.send({ type: 'answer', answer: 'very-secret' });
  expect(answers).toEqual([{ challenge: 'handle', answer: 'very-secret', agreementAccepted: false }]);
  const state = login.getSnapshot();
  expect([
    state.can({ type: 'answer', answer: '' }),
    state.can({ type: 'startOver' }),
    state.can({ type: 'chooseUserType', userType: 'new' }),
  ]).toEqual([false, false, false]);
  expect(JSON.stringify(state.context)).not.toContain('very-secret');
});
