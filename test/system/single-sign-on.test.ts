import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import * as oidc from 'openid-client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { runGatehouse, type ServerProcess } from '#test/support/programs/server-process.ts';
import { authorization, CALLBACK, GITEA, put, subscribe } from '#test/support/scenes/single-sign-on.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { adminOf, postgresForTest, serverForTest } from '#test/support/system.ts';

async function addClient(server: ServerProcess) {
  const ada = await adminOf(server);
  await put(ada, '/services/gitea', GITEA);
  await subscribe(ada, 'ada');
  const { client_secret } = (await ada.post('/services/gitea/client', { redirect_uris: [CALLBACK] })).body;
  return { ada, client_secret };
}

const keysOf = async ({ url }: ServerProcess) => (await fetch(`${url}/oidc/jwks`)).json();

test('a client, its keys and a refresh token still work after a restore, and after the move to PostgreSQL', async () => {
  const [folder, elsewhere] = [temporaryFolder(), temporaryFolder()];
  const settings = { PORT: String(await freePort()) };
  const [postgres, first] = await Promise.all([postgresForTest(), serverForTest({ folder, settings })]);
  const { ada, client_secret } = await addClient(first);
  const service = await oidc.discovery(new URL(`${first.url}/oidc`), 'gitea', client_secret, undefined, {
    execute: [oidc.allowInsecureRequests, oidc.enableNonRepudiationChecks],
  });
  const { url, exchange } = await authorization(service);
  const { headers } = await fetch(url, { headers: { cookie: ada.cookie ?? '' }, redirect: 'manual' });
  let tokens = await exchange({ url: new URL(headers.get('location') ?? '') });
  const [keys, sub] = [await keysOf(first), tokens.claims()?.sub];

  async function expectItCarriesOn(server: ServerProcess) {
    expect(await keysOf(server)).toEqual(keys);
    tokens = await oidc.refreshTokenGrant(service, tokens.refresh_token ?? '');
    expect(tokens.claims()).toMatchObject({ sub, preferred_username: 'ada' });
    await server.stop();
  }

  const file = join(folder, 'site.tar.gz');
  await first.run(['backup', file]);
  await first.stop();
  await runGatehouse(['restore', file], { folder: elsewhere, settings });
  const restored = await serverForTest({ folder: elsewhere, settings });
  await expectItCarriesOn(restored);

  expect(await restored.run(['move-to-postgres', postgres.url])).toMatchObject({ status: 0 });
  const SECRET = readFileSync(join(elsewhere, 'data/secret'), 'utf8');
  await expectItCarriesOn(
    await serverForTest({ settings: { ...settings, DATABASE_URL: postgres.url, SECRET } }),
  );
});

/** Answers each path, such as `/400`, with that status, and any other with 404. */
async function statusServer() {
  const server = createServer(({ url = '' }, response) =>
    response.writeHead(Number(url.slice(1)) || 404).end(),
  );
  await once(server.listen(0, LOOPBACK), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
}

test("doctor checks the issuer and each service's addresses, and names the cause of each fault", async () => {
  const [server, other] = [await serverForTest(), await statusServer()];
  const ada = await adminOf(server);
  const addresses = {
    jira: { backchannel_logout_uri: `${other}/400` },
    jenkins: { backchannel_logout_uri: `${other}/404` },
    bitbucket: { backchannel_logout_uri: `http://${LOOPBACK}:${await freePort()}/logout` },
    confluence: { redirect_uris: ['http://wiki.example.org/callback'] },
  };
  for (const [id, own] of Object.entries(addresses))
    await ada.post(`/services/${id}/client`, { redirect_uris: [CALLBACK], ...own });

  const { status, stdout } = await server.run(['doctor']);
  expect(stdout).toContain(`ok    Single sign-on: The issuer is ${server.url}/oidc.`);
  expect(stdout).toMatch(/^ok +Jira: .* answers\./m);
  expect(stdout).toMatch(/^FIX +Jenkins: .* answered 404/m);
  expect(stdout).toMatch(/^FIX +Bitbucket: .*ECONNREFUSED/m);
  expect(stdout).toMatch(/^note +Confluence: Codes travel unencrypted to http:\/\/wiki/m);
  expect(stdout).toMatch(/^note +Confluence: It has no back-channel logout address/m);
  expect(status).toBe(1);

  const doctorAt = async (PUBLIC_URL: string) =>
    (await runGatehouse(['doctor'], { folder: server.folder, settings: { PUBLIC_URL } })).stdout;
  expect(await doctorAt(other)).toMatch(/^FIX +Single sign-on: .* is not answered by this site/m);
  expect(await doctorAt('http://portal.example.org')).toMatch(/^FIX +Single sign-on: .* is not https/m);
  expect(await doctorAt(`http://${LOOPBACK}:${await freePort()}`)).toMatch(
    /^note +Single sign-on: .*ECONNREFUSED/m,
  );
});

/** Has each program that the test starts note the modules that it imports. Returns what reads the packages among them. */
function watchImports() {
  const folder = temporaryFolder();
  const [hooks, register, list] = ['hooks.mjs', 'register.mjs', 'list'].map((name) => join(folder, name));
  writeFileSync(
    hooks,
    `import { appendFileSync } from 'node:fs';
     export function load(url, context, next) {
       appendFileSync(${JSON.stringify(list)}, url + '\\n');
       return next(url, context);
     }`,
  );
  writeFileSync(
    register,
    `import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);`,
  );
  vi.stubEnv('NODE_OPTIONS', `--import ${register}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  return (...packages: string[]) =>
    packages.filter((name) => readFileSync(list, 'utf8').includes(`/node_modules/${name}/`));
}

test('a site loads neither oidc-provider nor jose until it has a client', async () => {
  const loadedOf = watchImports();
  const server = await serverForTest();
  const ada = await adminOf(server);
  expect((await fetch(`${server.url}/oidc/jwks`)).status).toBe(404);
  expect((await ada.get('/services/jira')).status).toBe(200);
  expect(loadedOf('oidc-provider', 'jose')).toEqual([]);

  await ada.post('/services/jira/client', { redirect_uris: [CALLBACK] });
  expect((await fetch(`${server.url}/oidc/jwks`)).status).toBe(200);
  expect(loadedOf('oidc-provider', 'jose')).toEqual(['oidc-provider', 'jose']);
});
