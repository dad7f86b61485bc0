import type { ClientMetadata } from 'oidc-provider';
import * as v from 'valibot';
import { serviceIdField } from '#model/services/service-rules.ts';
import { findService } from '#model/services/services.ts';
import { serviceOfClient } from '#model/services/single-sign-on.ts';
import type { Core } from '#server/core/change.ts';
import { findClient } from '#server/store/services/clients.ts';
import { oncePerRequest } from './once-per-request.ts';

const DEVICE_GRANTS = ['urn:ietf:params:oauth:grant-type:device_code', 'refresh_token'];

/** The provider asks for the client, and the claims then need its settings. */
export const clientOf = oncePerRequest(findClient);

/** A service's client as the provider reads it. It is read at each call, so an edit holds at once on every node. */
export async function clientMetadata(core: Core, clientId: string): Promise<ClientMetadata | undefined> {
  const service = serviceOfClient(clientId);
  const client = v.is(serviceIdField, service) ? await clientOf(core.db, service) : undefined;
  if (!client) return undefined;
  // Another node may have added the service a moment ago.
  if (!findService(core.site, service)?.is_offered) await core.catalogue.refresh(core.db);
  const entry = findService(core.site, service);
  if (!entry?.is_offered) return undefined;

  const { redirect_uris, post_logout_redirect_uris, backchannel_logout_uri, command_line } = client.settings;
  const named = { client_id: clientId, client_name: entry.label };
  if (clientId !== service) {
    if (!command_line) return undefined;
    return {
      ...named,
      token_endpoint_auth_method: 'none',
      grant_types: DEVICE_GRANTS,
      response_types: [],
      redirect_uris: [],
    };
  }
  return {
    ...named,
    // Only the hash is known. `compareClientSecret` is replaced to match.
    client_secret: client.secret_hash,
    grant_types: ['authorization_code', ...DEVICE_GRANTS],
    redirect_uris,
    post_logout_redirect_uris,
    ...(backchannel_logout_uri && { backchannel_logout_uri, backchannel_logout_session_required: true }),
  };
}
