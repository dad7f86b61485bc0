import { randomUUID } from 'node:crypto';
import type { Service } from '#model/services/services.ts';
import type { SignOnObstacle } from '#model/services/single-sign-on.ts';
import { randomSecret } from '#server/base/secrets.ts';
import { type Core, runChange } from '#server/core/change.ts';
import { type PersonAccess, recheckedAccessOf } from '#server/store/access/person.ts';
import { needsSecondFactor } from '#server/store/access/second-factor.ts';
import { findClient } from '#server/store/services/clients.ts';
import { openServiceSession } from '#server/store/services/service-sessions.ts';
import { stampServiceUse } from '#server/store/services/service-uses.ts';
import { findSessionHolder, type SessionHolder } from '#server/store/services/session-holders.ts';
import { findLiveSignIn, type LiveSignIn } from '#server/store/sign-in/sign-ins.ts';
import type { Moment } from '#server/store/tables.ts';
import { obstacleWhileActive } from './claims.ts';
import { oncePerRequest } from './once-per-request.ts';

// A grant is what one authorization gave. Its codes and tokens work only while it is found, and it is found
// only while its service session lasts and the person still has the service.

/** The session's id is part of the grant's, so that every code and token leads to its session. */
export function newGrantId(sessionId: string): string {
  return `${sessionId}.${randomSecret()}`;
}

export function sessionIdOf(grantId: string): string {
  return grantId.slice(0, grantId.indexOf('.'));
}

type GrantHolder = SessionHolder & { access: PersonAccess; isInForce: boolean };

async function readHolder(moment: Moment, grantId: string): Promise<GrantHolder | undefined> {
  const holder = await findSessionHolder(moment, sessionIdOf(grantId));
  if (!holder) return undefined;
  const { account, session, factorFacts, basis } = holder;
  const access = await recheckedAccessOf(moment, account.id, session.service, basis);
  const isTooWeak = session.proved_by === 'token' && needsSecondFactor(moment.site, factorFacts);
  const isInForce = !isTooWeak && !obstacleWhileActive(moment, account, session.service, access);
  return { ...holder, access, isInForce };
}

/** The provider asks once for the grant and once for its account. */
export const holderOfGrant = oncePerRequest(readHolder);

/** Returns the session's id. It is checked under the write lock, so a lock or a sign-out cannot slip in between. */
export function signInToService(
  core: Core,
  { cookie_hash, account: { id: account_id, username } }: LiveSignIn,
  service: Service,
  source: string,
): Promise<{ sessionId: string } | { obstacle: SignOnObstacle }> {
  return runChange(core, { actor: username, source }, async (change) => {
    const { db, now } = change;
    const signIn = await findLiveSignIn(db, cookie_hash, now);
    if (!signIn || !(await findClient(db, service))) return { obstacle: 'inactive' };
    const access = await recheckedAccessOf(change, account_id, service);
    const obstacle = obstacleWhileActive(change, signIn.account, service, access);
    if (obstacle) return { obstacle };

    const id = randomUUID();
    const { proved_by, proved_at } = signIn;
    const sessionId = await openServiceSession(
      db,
      { id, account_id, service, sign_in_hash: cookie_hash, proved_by, proved_at, source },
      now,
    );
    await stampServiceUse(change, account_id, service, access.lastUsedOn);
    if (sessionId === id)
      change.audit({
        action: 'service-session.started',
        subject: username,
        details: { service, session: id },
      });
    return { sessionId };
  });
}
