import { getUnixTime } from 'date-fns';
import type { JWK } from 'jose';
import {
  type Account,
  type Configuration as ProviderConfiguration,
  errors,
  type KoaContextWithOIDC,
  Provider,
} from 'oidc-provider';
import { SCOPES, serviceOfClient } from '#model/services/single-sign-on.ts';
import { AMR } from '#model/sign-in/methods.ts';
import { OIDC_PATH } from '#model/sign-in/redirect.ts';
import { equalInConstantTime, hashSecret } from '#server/base/secrets.ts';
import { type Core, readerOf } from '#server/core/change.ts';
import { COOKIES, issuerOf, ROUTES } from './addresses.ts';
import { claimsOf } from './claims.ts';
import { clientOf } from './clients.ts';
import { answerFailures } from './failures.ts';
import { holderOfGrant } from './grants.ts';
import { holdWrites } from './held-writes.ts';
import { addInteractions, interactionPath, promptsOf } from './interaction.ts';
import { ALGORITHM } from './keys.ts';
import { logRefusal, logRefusals } from './log-refusals.ts';
import {
  showCodeQuestion,
  showDeviceQuestion,
  showDeviceSignedIn,
  showError,
  showExpired,
  showSignedOut,
  showSignOutQuestion,
} from './pages.ts';
import { followPortalSignIn } from './portal-session.ts';
import { addSignOut, isOwnRequest } from './sign-out.ts';
import { storageFor } from './storage.ts';
import { visitOf } from './visit.ts';
import { ignoreWithdrawnHints } from './withdrawn-hints.ts';

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** In seconds. Each use of a token asks about access afresh, so none needs to be short for that. */
const LIVES: ProviderConfiguration['ttl'] = {
  AuthorizationCode: MINUTE,
  DeviceCode: 10 * MINUTE,
  IdToken: HOUR,
  AccessToken: HOUR,
  RefreshToken: 30 * DAY,
  Grant: (_ctx, grant) => (grant.getOIDCScope().includes('offline_access') ? 90 * DAY : 2 * HOUR),
  Interaction: HOUR,
  Session: HOUR,
};

/** With no token, the provider is asking about the sign-in that it has just been given. */
async function findAccount(
  core: Core,
  accountId: string,
  token?: { grantId?: string },
): Promise<Account | undefined> {
  if (!token?.grantId) return { accountId, claims: () => ({ sub: accountId }) };
  const holder = await holderOfGrant(readerOf(core), token.grantId);
  if (!holder) return undefined;
  const { account, session, access } = holder;
  const proof = { amr: AMR[session.proved_by], auth_time: getUnixTime(session.proved_at) };
  return {
    accountId,
    async claims() {
      const client = await clientOf(core.db, session.service);
      return { ...(await claimsOf(readerOf(core), account, session.service, access, client)), ...proof };
    },
  };
}

/** The provider drops `offline_access` unless consent was asked for, which a site's own services never need. */
function keepOfflineAccess({ oidc, query }: KoaContextWithOIDC): void {
  const asked = typeof query.scope === 'string' && query.scope.split(' ').includes('offline_access');
  if (asked && oidc.params && !oidc.requestParamScopes.has('offline_access'))
    oidc.params.scope = [...oidc.requestParamScopes, 'offline_access'].join(' ');
}

/** A service's own, or one of its command-line tools'. */
function isOwnToken(
  _ctx: unknown,
  client: { clientId: string },
  { clientId = '' }: { clientId?: string },
): boolean {
  return [clientId, serviceOfClient(clientId)].includes(client.clientId);
}

function featuresOf(core: Core): ProviderConfiguration['features'] {
  const { site } = core;
  const off = { enabled: false };
  return {
    devInteractions: off,
    dPoP: off,
    pushedAuthorizationRequests: off,
    resourceIndicators: off,
    // The calls themselves are the outbox's, so that they are retried.
    backchannelLogout: { enabled: true },
    revocation: { enabled: true, allowedPolicy: isOwnToken },
    introspection: { enabled: true, allowedPolicy: isOwnToken },
    rpInitiatedLogout: {
      enabled: true,
      logoutSource: (ctx, form) => showSignOutQuestion(ctx, site, form, isOwnRequest(ctx)),
      postLogoutSuccessSource: (ctx) => showSignedOut(ctx, site),
    },
    deviceFlow: {
      enabled: true,
      deviceInfo: (ctx) => ({ source: visitOf(ctx).source }),
      userCodeInputSource(ctx, form, _out, error) {
        logRefusal(core, ctx, error);
        showCodeQuestion(ctx, site, form, error);
      },
      userCodeConfirmSource: (ctx, form, client, { source }, code) =>
        showDeviceQuestion(ctx, site, form, {
          service: client.clientName ?? '',
          source: String(source),
          code,
        }),
      successSource: (ctx) => showDeviceSignedIn(ctx, site),
    },
  };
}

export function createProvider(core: Core, keys: JWK[]): Provider {
  const provider = new Provider(issuerOf(core.settings), {
    adapter: storageFor(core),
    jwks: { keys },
    routes: ROUTES,
    ttl: LIVES,
    features: featuresOf(core),
    cookies: {
      keys: [core.keys.oidcCookies],
      names: COOKIES,
      long: { httpOnly: true, sameSite: 'lax', path: OIDC_PATH },
    },

    responseTypes: ['code'],
    clientAuthMethods: ['client_secret_basic', 'client_secret_post', 'none'],
    enabledJWA: { idTokenSigningAlgValues: [ALGORITHM] },
    allowOmittingSingleRegisteredRedirectUri: false,
    clientBasedCORS: () => false,
    clockTolerance: 0,

    scopes: SCOPES,
    claims: {
      openid: ['sub', 'amr', 'auth_time'],
      profile: ['preferred_username', 'name', 'given_name', 'family_name'],
      email: ['email'],
      groups: ['groups'],
    },
    // Many products read only the ID token.
    conformIdTokenClaims: false,
    findAccount: (_ctx, accountId, token) => findAccount(core, accountId, token),

    interactions: { policy: promptsOf(core), url: (_ctx, interaction) => interactionPath(interaction) },
    // Each authorization gets a grant of its own, once the person is let in.
    loadExistingGrant: () => undefined,
    expiresWithSession: () => false,
    extraParams: { scope: keepOfflineAccess },
    rotateRefreshToken: true,

    renderError: (ctx, out, error) =>
      error instanceof errors.SessionNotFound ? showExpired(ctx, core.site) : showError(ctx, core.site, out),
  });
  // `entry.ts` sets the forwarded headers, from the site's own address.
  provider.proxy = true;
  provider.Client.prototype.compareClientSecret = function (this: { clientSecret?: string }, given) {
    return equalInConstantTime(this.clientSecret ?? '', hashSecret(given));
  };
  followPortalSignIn(provider, core);
  // Each of these is wrapped around the next, so the portal's sign-in ends only once the provider's writes are saved.
  answerFailures(provider, core);
  addInteractions(provider, core);
  addSignOut(provider, core);
  ignoreWithdrawnHints(provider, keys);
  holdWrites(provider, core.db);
  logRefusals(provider, core);
  return provider;
}
