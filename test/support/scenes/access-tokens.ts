import type { Caller } from '#test/support/caller.ts';

export function createArtifactToken(caller: Caller, order: Record<string, unknown> = {}) {
  return caller.post('/artifactory/tokens', {
    name: 'CI',
    duration: 86_400,
    groups: ['radar-artifactsRead'],
    ...order,
  });
}

export function createPersonalToken(caller: Caller, order: Record<string, unknown> = {}) {
  return caller.post('/tokens', { description: 'Script', expiry: 1, ...order });
}

/** As a service would. */
export function presentToken(site: { visitor: () => Caller }, token: string) {
  return site.visitor().post('/tokens/verify', { token });
}
