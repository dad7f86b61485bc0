import { type errors, Provider } from 'oidc-provider';
import { exclusively } from '#server/store/db/exclusively.ts';
import type { Db } from '#server/store/tables.ts';

// The provider saves its records one by one. Those of one request are held back and committed together before the
// answer leaves. So the answer waits for one sync, and a refresh that fails does not use up its token.

/** It may return a refusal. Then what has been written so far is committed, and the request's later writes are dropped. */
type Write = (tx: Db) => Promise<errors.OIDCProviderError | void>;

const heldFor = new WeakMap<object, Write[]>();

async function commit(db: Db, writes: Write[]): Promise<void> {
  const refusal = await exclusively(db, async (tx) => {
    for (const write of writes) {
      const refused = await write(tx);
      if (refused) return refused;
    }
    return undefined;
  });
  if (refusal) throw refusal;
}

/** The request's own reads do not see it yet. Outside the provider's routes, it is committed at once. */
export async function writeBeforeAnswer(db: Db, write: Write): Promise<void> {
  const held = Provider.ctx && heldFor.get(Provider.ctx);
  if (held) held.push(write);
  else await commit(db, [write]);
}

export function holdWrites(provider: Provider, db: Db): void {
  provider.use(async (ctx, next) => {
    const writes: Write[] = [];
    heldFor.set(ctx, writes);
    await next();
    heldFor.delete(ctx);
    if (writes.length > 0 && ctx.status < 500) await commit(db, writes);
  });
}
