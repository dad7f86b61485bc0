import type { Caller } from '#test/support/caller.ts';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';

/** Settings for a directory at this port. By default nothing listens there. */
export async function directoryAt(port?: number) {
  return {
    LDAP_URL: `ldap://${LOOPBACK}:${port ?? (await freePort())}`,
    LDAP_BIND_DN: 'cn=gatehouse,dc=example,dc=org',
    LDAP_PASSWORD: 'the directory password',
    LDAP_BASE_DN: 'dc=example,dc=org',
  };
}

export async function administer(staff: Caller, action: 'lock' | 'unlock' | 'close', username: string) {
  const path = action === 'close' ? '/requests/close' : `/accounts/${username}/${action}`;
  const { status, text } = await staff.post(path, {
    username,
    reason: 'For a test.',
    comment: 'For a test.',
  });
  if (status !== 200) throw new Error(`Could not ${action} ${username}: ${text}`);
}

export async function arrivalsOf(caller: Caller, username: string) {
  const { rows } = (await caller.get(`/sync/accounts/${username}`)).body;
  return Object.fromEntries(rows.map(({ id, state }: Record<string, string>) => [id, state]));
}
