import type { Settings } from '#server/base/settings.ts';

export function defaultCertUrl(publicUrl: string, port: number | undefined): string | undefined {
  return port === undefined ? undefined : new URL(`https://${new URL(publicUrl).hostname}:${port}`).origin;
}

/** Why no card could sign in. The rest of the site works, so these are logged and do not stop the start. */
export function cardSetUpGaps(settings: Settings): string[] {
  if (!settings.AUTH_METHODS.includes('certificate')) return [];
  const portal = new URL(settings.PUBLIC_URL);
  const cards = new URL(settings.CERT_URL ?? portal);
  const gaps = [
    !settings.CERT_CA_FILE && 'GATEHOUSE_CERT_CA_FILE is not set',
    !settings.CERT_PORT &&
      settings.CERT_PROXIES.length === 0 &&
      'neither GATEHOUSE_CERT_PORT nor GATEHOUSE_CERT_PROXIES is set',
    (cards.hostname !== portal.hostname || cards.protocol !== portal.protocol) &&
      'GATEHOUSE_CERT_URL must have the scheme and host of GATEHOUSE_PUBLIC_URL to share its cookie',
  ];
  return gaps.flatMap((gap) => (gap ? [`No card can sign in: ${gap}`] : []));
}
