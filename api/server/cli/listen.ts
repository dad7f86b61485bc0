import { readFile } from 'node:fs/promises';
import { createSecureContext } from 'node:tls';
import type { Adapters } from '#server/adapters/adapters.ts';
import type { Settings } from '#server/base/settings.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { listenForCards, type TlsIdentity } from '#server/http/cards/card-listener.ts';
import type { Server } from './assemble-server.ts';
import { blame } from './failures.ts';

export async function readTlsIdentity({
  TLS_CERT_FILE,
  TLS_KEY_FILE,
}: Settings): Promise<TlsIdentity | undefined> {
  if (!TLS_CERT_FILE || !TLS_KEY_FILE) return undefined;
  const identity = {
    cert: await readFile(TLS_CERT_FILE).catch(blame('TLS_CERT_FILE')),
    key: await readFile(TLS_KEY_FILE).catch(blame('TLS_KEY_FILE')),
  };
  try {
    createSecureContext(identity);
  } catch (error) {
    blame('TLS_CERT_FILE with GATEHOUSE_TLS_KEY_FILE')(error);
  }
  return identity;
}

/** Opens the portal's port and, where there is one, the card port. Returns what stops the whole server. */
export async function listen(
  server: Server,
  tls: TlsIdentity | undefined,
  { certificates }: Adapters,
): Promise<() => Promise<void>> {
  const { settings } = server.core;
  const { HOST: host, CERT_PORT } = settings;
  const giveUp = (port: 'PORT' | 'CERT_PORT') => async (cause: Error) => {
    await server.close();
    throw new StartupError(
      `Cannot listen on GATEHOUSE_HOST ${host}, GATEHOUSE_${port} ${settings[port]}: ${cause.message}`,
    );
  };
  await server.app.listen({ host, port: settings.PORT }).catch(giveUp('PORT'));
  if (!tls || !CERT_PORT) return server.close;
  const ca = certificates?.authoritiesForTls;
  const stopCards = await listenForCards(server.app, { ...tls, ca, host, port: CERT_PORT }).catch(
    giveUp('CERT_PORT'),
  );
  return () => stopCards().then(server.close);
}
