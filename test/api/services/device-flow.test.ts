import * as oidc from 'openid-client';
import { expect, test } from 'vitest';
import {
  ALL_SCOPES,
  ALL_WORK,
  browserOf,
  ISSUER,
  put,
  refusal,
  relyingParty,
  startWithService,
} from '#test/support/scenes/single-sign-on.ts';
import { administer } from '#test/support/scenes/sync.ts';

const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';

test('a command-line tool is signed in by the device flow, with no secret, once the site allows it', async () => {
  const { site, ada, mia, service, clientSettings } = await startWithService();
  const tool = await relyingParty(site, 'gitea-cli');
  const start = () => oidc.initiateDeviceAuthorization(tool, { scope: ALL_SCOPES });
  expect(await refusal(start())).toBe('invalid_client');
  await put(ada, '/services/gitea/client', { ...clientSettings, command_line: true });
  const { device_code, user_code, verification_uri } = await start();
  const poll = () => oidc.genericGrantRequest(tool, DEVICE_GRANT, { device_code });
  expect(await refusal(poll())).toBe('authorization_pending');

  const visitor = site.visitor();
  const browser = browserOf(site, visitor);
  const mistyped = await browser.submit(await browser.open(verification_uri), { user_code: 'BBBB-BBBB' });
  expect(mistyped.text).toContain('That code is not known');
  const question = await browser.submit(mistyped, { user_code: user_code.toLowerCase() });
  expect(question.text).toContain('Let this tool use Gitea as you?');
  const login = await browser.submit(question);
  await visitor.signIn('mia', mia.account.token);
  expect((await browser.goBack(login)).text).toContain('The tool is signed in');

  const tokens = await poll();
  expect(tokens.claims()).toMatchObject({ preferred_username: 'mia', aud: 'gitea-cli' });
  const { access_token } = await oidc.refreshTokenGrant(tool, tokens.refresh_token ?? '');
  expect((await oidc.tokenIntrospection(service, access_token)).active).toBe(true);
  await administer(ada, 'lock', 'mia');
  expect((await oidc.tokenIntrospection(service, access_token)).active).toBe(false);
});

test("turning off the client for command-line tools stops their tokens, and leaves the service's own", async () => {
  const { site, ada, mia, service, clientSettings, signOn, usesOf } = await startWithService();
  await put(ada, '/services/gitea/client', { ...clientSettings, command_line: true });
  const tool = await relyingParty(site, 'gitea-cli');
  const started = await oidc.initiateDeviceAuthorization(tool, { scope: ALL_SCOPES });
  const browser = browserOf(site, mia);
  await browser.submit(await browser.submit(await browser.open(started.verification_uri_complete ?? '')));
  const { access_token } = await oidc.genericGrantRequest(tool, DEVICE_GRANT, {
    device_code: started.device_code,
  });
  const own = await signOn();
  expect((await oidc.tokenIntrospection(service, access_token)).active).toBe(true);

  await put(ada, '/services/gitea/client', clientSettings);
  expect((await oidc.tokenIntrospection(service, access_token)).active).toBe(false);
  expect(await usesOf(own)).toEqual(ALL_WORK);
});

const CONTINUE = {};
const CANCEL = { abort: 'yes' };

/** A tool that has asked for a code. `questionIn` opens its link, as far as the page that asks the person. */
async function waitingTool(service: oidc.Configuration) {
  const started = await oidc.initiateDeviceAuthorization(service, { scope: 'openid' });
  const { device_code, user_code, verification_uri_complete = '' } = started;
  return {
    user_code,
    questionIn: async (browser: ReturnType<typeof browserOf>) =>
      browser.submit(await browser.open(verification_uri_complete)),
    poll: () => refusal(oidc.genericGrantRequest(service, DEVICE_GRANT, { device_code })),
  };
}

test('a device code that the person cancels is denied', async () => {
  const { site, mia, service } = await startWithService();
  const tool = await waitingTool(service);
  const browser = browserOf(site, mia);
  await browser.submit(await tool.questionIn(browser), CANCEL);
  expect(await tool.poll()).toBe('access_denied');
});

test.for([
  [CONTINUE, CANCEL],
  [CANCEL, CONTINUE],
  [CONTINUE, CONTINUE],
])(
  'of two answers to a device code at once, one is kept and the other is told so: %j, %j',
  async (answers) => {
    const { site, mia, service } = await startWithService();
    const tool = await waitingTool(service);
    // In one browser, the first answer would put the other's page out of date, or not, as the timing fell.
    const browsers = answers.map(() => browserOf(site, mia));
    const questions = await Promise.all(browsers.map(tool.questionIn));
    const pages = await Promise.all(
      browsers.map((browser, at) => browser.submit(questions[at], answers[at])),
    );
    const kept = (await tool.poll()) === 'it worked' ? 'The tool is signed in' : 'was not signed in';
    const told = pages.map(
      ({ text }) => /The tool is signed in|was not signed in|has been used/.exec(text)?.[0],
    );
    expect(new Set(told)).toEqual(new Set(['has been used', kept]));
  },
);

test.for([
  { first: CONTINUE, second: CANCEL, told: 'the first answer stands', outcome: 'it worked' },
  { first: CANCEL, second: CONTINUE, told: 'was out of date', outcome: 'access_denied' },
  { first: CONTINUE, second: CONTINUE, told: 'the first answer stands', outcome: 'it worked' },
  { first: CANCEL, second: CANCEL, told: 'was out of date', outcome: 'access_denied' },
])(
  'a second answer from the same page changes nothing, and says so: %j',
  async ({ first, second, told, outcome }) => {
    const { site, mia, service } = await startWithService();
    const tool = await waitingTool(service);
    const browser = browserOf(site, mia);
    const question = await tool.questionIn(browser);
    await browser.submit(question, first);
    expect((await browser.submit(question, second)).text).toContain(told);
    expect(await tool.poll()).toBe(outcome);
  },
);

test("a page that another tool's page has put out of date says so, and its code can be entered again", async () => {
  const { site, mia, service } = await startWithService();
  const [tool, other] = [await waitingTool(service), await waitingTool(service)];
  const browser = browserOf(site, mia);
  const question = await tool.questionIn(browser);
  await other.questionIn(browser);
  const outOfDate = await browser.submit(question);
  expect(outOfDate.text).toContain(
    'That page was out of date. If the tool is still waiting, close any other tab like this one, and enter its code again.',
  );
  await browser.submit(await browser.submit(outOfDate, { user_code: tool.user_code }));
  expect([await tool.poll(), await other.poll()]).toEqual(['it worked', 'authorization_pending']);
});

test('a reload after signing in for a tool does not say that it failed', async () => {
  const { site, mia, service } = await startWithService();
  const tool = await waitingTool(service);
  const visitor = site.visitor();
  const browser = browserOf(site, visitor);
  const login = await browser.submit(await tool.questionIn(browser));
  await visitor.signIn('mia', mia.account.token);
  const { url } = await browser.goBack(login);
  expect((await browser.open(url)).text).toContain('This sign-in is over. If the tool is still waiting');
  expect(await tool.poll()).toBe('it worked');
});

test("a device code's form that comes without its cookie is told that the sign-in is over", async () => {
  const { site } = await startWithService();
  const newBrowser = () => browserOf(site, site.visitor());
  const form = await newBrowser().open(`${ISSUER}/device`);
  for (const page of [
    await newBrowser().submit(form, { user_code: 'BCDF-GHJK' }),
    await newBrowser().open(`${ISSUER}/device/abc`),
  ])
    expect(page).toMatchObject({ status: 400, text: expect.stringContaining('This sign-in is over') });
});

test('one address opens the page for device codes at most 600 times in ten minutes, signed in or not', async () => {
  const { site, mia } = await startWithService();
  const open = async () => (await browserOf(site, mia).open('/oidc/device')).status;
  await open();
  await site.db.updateTable('throttles').set({ hits: 599 }).where('name', 'like', 'oidc%').execute();
  expect([await open(), await open()]).toEqual([200, 429]);
});
