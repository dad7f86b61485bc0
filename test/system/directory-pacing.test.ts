import { readFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Connection } from '#server/adapters/ldap/connection.ts';
import { BASE, personDn, startSlapd } from '#test/support/programs/slapd.ts';

const CROWD = `cn=crowd,${BASE}`;
const MEMBERS = Array.from({ length: 20_000 }, (_, index) => personDn(`person${index}`));

/** The most bytes that sockets handed over in one turn of the event loop, until `work` was done. */
async function mostBytesInATurn(work: Promise<unknown>) {
  const emit = vi.spyOn(Socket.prototype, 'emit');
  onTestFinished(() => emit.mockRestore());
  const done = work.then(() => true);
  const turns: number[] = [];
  for (let isDone: unknown; !isDone; emit.mockClear()) {
    isDone = await Promise.race([done, nextTurn()]);
    const pieces = emit.mock.calls.filter(([event]) => event === 'data');
    turns.push(pieces.reduce((total, [, piece]) => total + piece.length, 0));
  }
  return Math.max(...turns);
}

test.for(['ldap', 'ldaps', 'StartTLS'])(
  'over %s, a large group arrives whole, a little in each turn of the event loop',
  async (way) => {
    const ldap = await startSlapd({ memberOf: false });
    onTestFinished(ldap.remove);
    const connection = new Connection({
      url: way === 'ldaps' ? ldap.secureUrl : ldap.settings.LDAP_URL,
      bindDn: ldap.settings.LDAP_BIND_DN,
      password: ldap.settings.LDAP_PASSWORD,
      baseDn: BASE,
      startTls: way === 'StartTLS',
      authorities: readFileSync(ldap.authorityFile, 'utf8'),
      timeoutMs: 30_000,
    });
    onTestFinished(() => connection.close());
    await connection.bind();
    await connection.add(CROWD, { objectClass: ['groupOfNames'], cn: ['crowd'], member: MEMBERS });

    const reading = connection.read(CROWD, ['member']);
    const most = await mostBytesInATurn(reading);
    expect((await reading)?.member).toEqual(MEMBERS);
    expect(most).toBeGreaterThan(0);
    expect(most).toBeLessThanOrEqual(3 * 64 * 1024);
  },
);
