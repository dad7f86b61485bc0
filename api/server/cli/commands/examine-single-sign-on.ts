import { findService, serviceLabel } from '#model/services/services.ts';
import { isRecord } from '#model/validate.ts';
import { fetchFailure } from '#server/adapters/advice.ts';
import { checkBackChannel } from '#server/adapters/back-channel.ts';
import { healthOf } from '#server/adapters/integrations.ts';
import { isPlainOffLoopback } from '#server/base/transport.ts';
import type { Core } from '#server/core/change.ts';
import { providerValues } from '#server/oidc/addresses.ts';
import { allClients, type StoredClient } from '#server/store/services/clients.ts';
import type { Finding } from './finding.ts';

const TIMEOUT_MS = 5000;

/** Services read this first, by the public address, so a proxy that does not pass it on stops them all. */
async function examineIssuer({ settings }: Core): Promise<Finding> {
  const { issuer, discovery_url } = providerValues(settings);
  const subject = 'Single sign-on';
  if (isPlainOffLoopback(issuer))
    return [
      'FIX',
      subject,
      `${issuer} is not https, so tokens travel unencrypted and most products refuse it.`,
    ];
  const response = await fetch(discovery_url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    fetchFailure,
  );
  if (typeof response === 'string')
    return ['note', subject, `${discovery_url} could not be reached from here: ${response}`];
  const document: unknown = await response.json().catch(() => undefined);
  return isRecord(document) && document.issuer === issuer
    ? ['ok', subject, `The issuer is ${issuer}.`]
    : [
        'FIX',
        subject,
        `${discovery_url} is not answered by this site. Check the proxy and GATEHOUSE_PUBLIC_URL.`,
      ];
}

async function examineClient(core: Core, { service, settings }: StoredClient): Promise<Finding[]> {
  const { site } = core;
  const subject = serviceLabel(service, site);
  if (!findService(site, service)?.is_offered)
    return [['note', subject, 'It has single sign-on, but GATEHOUSE_SERVICES leaves it out.']];
  const findings = settings.redirect_uris
    .filter(isPlainOffLoopback)
    .map((address): Finding => ['note', subject, `Codes travel unencrypted to ${address}.`]);
  const address = settings.backchannel_logout_uri;
  if (!address)
    return [
      ...findings,
      ['note', subject, 'It has no back-channel logout address, so its own sessions outlast a lock.'],
    ];
  if (!core.settings.HARDENED && isPlainOffLoopback(address))
    findings.push([
      'warn',
      subject,
      `Sign-outs travel without TLS to ${address}, and a hardened site would not send them.`,
    ]);
  const { healthy, detail } = await healthOf(() => checkBackChannel(core.settings, address));
  return [...findings, [healthy ? 'ok' : 'FIX', subject, detail]];
}

export async function examineSingleSignOn(core: Core): Promise<Finding[]> {
  const clients = await allClients(core.db);
  if (clients.length === 0) return [];
  return (
    await Promise.all([
      examineIssuer(core).then((finding) => [finding]),
      ...clients.map((client) => examineClient(core, client)),
    ])
  ).flat();
}
