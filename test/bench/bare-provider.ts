import { once } from 'node:events';
import { exportJWK, generateKeyPair } from 'jose';
import { type AdapterFactory, Provider } from 'oidc-provider';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { writesSynced } from './bare-storage.ts';
import { BARE_CLIENT, CALLBACK, SCOPE } from './relying-party.ts';

const HOUR = 3600;
const CLIENT = {
  ...BARE_CLIENT,
  redirect_uris: [CALLBACK],
  grant_types: ['authorization_code', 'refresh_token'],
};
const PERSON = { sub: 'mia', name: 'Mia Member', email: 'mia@example.org', groups: ['everyone-user'] };

/**
 * oidc-provider, by default with its in-memory store. It issues what Gatehouse does, and signs in whoever comes.
 * Given a store, it reads its client from there too, and its person wherever it gives claims.
 */
export async function startBareProvider(adapter?: AdapterFactory) {
  const port = await freePort();
  const origin = `http://${LOOPBACK}:${port}`;
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  await adapter?.('Client').upsert(CLIENT.client_id, CLIENT, HOUR);
  const people = adapter?.('Person');
  await people?.upsert(PERSON.sub, PERSON, HOUR);
  const provider = new Provider(origin, {
    ...(adapter ? { adapter } : { clients: [CLIENT] }),
    jwks: { keys: [await exportJWK(privateKey)] },
    cookies: { keys: ['a key that is only for the benchmark'] },
    routes: { userinfo: '/userinfo', introspection: '/introspect' },
    features: {
      devInteractions: { enabled: false },
      introspection: { enabled: true, allowedPolicy: () => true },
    },
    ttl: {
      AccessToken: HOUR,
      IdToken: HOUR,
      RefreshToken: HOUR,
      Grant: HOUR,
      Interaction: HOUR,
      Session: HOUR,
    },
    claims: { openid: ['sub'], profile: ['name'], email: ['email'], groups: ['groups'] },
    conformIdTokenClaims: false,
    async findAccount(_ctx, accountId, token) {
      const person = people && token ? await people.find(accountId) : PERSON;
      return { accountId, claims: () => ({ ...person, sub: accountId }) };
    },
    // As in Gatehouse, each authorization gets a grant of its own, and no one is asked for consent.
    async loadExistingGrant({ oidc }) {
      const grant = new provider.Grant({
        accountId: oidc.session?.accountId,
        clientId: BARE_CLIENT.client_id,
      });
      grant.addOIDCScope(SCOPE);
      await grant.save();
      return grant;
    },
    expiresWithSession: () => false,
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
  });
  provider.use(async (ctx, next: () => Promise<void>) => {
    if (!ctx.path.startsWith('/interaction/')) return next().then(() => writesSynced(ctx));
    ctx.status = 303;
    return ctx.redirect(
      await provider.interactionResult(ctx.req, ctx.res, { login: { accountId: PERSON.sub } }),
    );
  });
  await once(provider.listen(port, LOOPBACK), 'listening');
  return origin;
}
