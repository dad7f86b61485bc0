import type { SiteRole } from '#model/accounts/permissions.ts';
import { createServiceAccount, createSiteServiceAccount } from '#server/changes/accounts/service-accounts.ts';
import { makeApiKey } from '#server/changes/sign-in/api-keys.ts';
import { runChange } from '#server/core/change.ts';
import { Caller, injecting, type Transport } from '#test/support/caller.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import type { Site } from '#test/support/site.ts';
import { pendingRequestId, startWithGroup } from './groups.ts';

/** A script: it sends its key with every request, and neither a cookie nor an anti-forgery token. */
export class Script extends Caller {
  constructor(
    transport: Transport,
    readonly key: string,
  ) {
    super((request) => {
      const { 'x-xsrf-token': _none, ...headers } = request.headers;
      return transport({ ...request, headers: { authorization: `Bearer ${key}`, ...headers } });
    });
  }

  override antiForgeryToken() {
    return Promise.resolve('');
  }
}

export function scriptWith(site: Site, key: string, source = '127.0.0.1') {
  return new Script(injecting(site.app, source), key);
}

/** Makes a service account of the site with a key, as the command does. */
export async function siteScript(
  site: Site,
  { username = 'feed', role, read_only = false }: { username?: string; role?: SiteRole; read_only?: boolean },
) {
  const { account, key } = await runChange(site.core, { actor: null, source: 'test' }, async (change) => {
    const made = await createSiteServiceAccount(change, { username, name: 'Feed', reason: '', role });
    return { account: made, ...(await makeApiKey(change, made, { name: 'First', expiry: 365, read_only })) };
  });
  return Object.assign(scriptWith(site, key), { account });
}

/** Gives the account a key directly. */
export async function scriptOf(site: Site, account: { id: number; username: string }, read_only = false) {
  const { key } = await runChange(site.core, { actor: null, source: 'test' }, (change) =>
    makeApiKey(change, account, { name: 'Test', expiry: 365, read_only }),
  );
  return scriptWith(site, key);
}

/** Makes a key through the API, and returns the script that uses it. */
export async function makeKey(site: Site, maker: Caller, username: string, order: object = {}) {
  const { status, body, text } = await maker.post(`/accounts/${username}/api-keys`, {
    name: 'Deploys',
    expiry: 90,
    ...order,
  });
  if (status !== 200) throw new Error(`No key was made: ${text}`);
  return Object.assign(scriptWith(site, body.key), { id: body.id });
}

export async function statusOf(script: Caller) {
  return (await script.get('/sessions/current')).status;
}

export function serviceAccountRequest(overrides: object = {}) {
  return {
    user_group: 'radar',
    service_account: 'radar-ci',
    name: 'Radar builds',
    reason: 'Nightly builds.',
    ...overrides,
  };
}

/** Files the request, and returns its path. */
export async function requestServiceAccount(admin: Caller, overrides: object = {}) {
  const { status, text } = await admin.post('/requests/serviceaccount', serviceAccountRequest(overrides));
  if (status !== 200) throw new Error(`The request was refused: ${text}`);
  return `/requests/serviceaccount/${await pendingRequestId(admin, 'serviceaccount')}`;
}

/** Makes a group's service account directly. */
export function addServiceAccount(site: Site, username: string, groupId: string) {
  return runChange(site.core, { actor: null, source: 'test' }, (change) =>
    createServiceAccount(change, { username, name: 'Radar builds', reason: 'Nightly builds.' }, groupId),
  );
}

/** `startWithGroup`, with the site admin ada, and with radar-ci, which belongs to radar. */
export async function startWithServiceAccount(...options: Parameters<typeof startWithGroup>) {
  const scene = await startWithGroup(...options);
  const ada = await signedIn(scene.site, SITE_ADMIN);
  await addServiceAccount(scene.site, 'radar-ci', 'radar');
  return { ...scene, ada };
}
