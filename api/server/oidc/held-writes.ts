import { errors, type KoaContextWithOIDC, Provider } from 'oidc-provider';
import { Refusal } from '#server/base/refusal.ts';
import { storageRefusal } from '#server/base/storage-fault.ts';
import type { Core } from '#server/core/change.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import type { Db } from '#server/store/tables.ts';
import { logRefusal } from './log-refusals.ts';
import { showError } from './pages.ts';

// The provider saves its records one by one. Those of one request are held back and committed together before the
// answer leaves. So the answer waits for one sync, and a refresh that fails does not use up its token.

/** One that returns a refusal is kept, and the writes after it are not made. One that throws undoes them all. */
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

function inProtocolTerms(error: unknown): { status: number; error: string; error_description?: string } {
  if (error instanceof errors.OIDCProviderError) return error;
  const refusal = error instanceof Refusal ? error : storageRefusal(error);
  return refusal
    ? { status: refusal.code, error: 'temporarily_unavailable', error_description: refusal.message }
    : { status: 500, error: 'server_error', error_description: 'nothing was saved' };
}

/** The answer that was ready names codes or tokens that were never saved. */
function replaceAnswer(core: Core, ctx: KoaContextWithOIDC, failure: unknown): void {
  if (failure instanceof errors.OIDCProviderError) logRefusal(core, ctx, failure);
  else ctx.oidc.provider.emit('server_error', ctx, failure);
  const { status, error, error_description } = inProtocolTerms(failure);
  ctx.remove('location');
  ctx.remove('set-cookie');
  ctx.status = status;
  if (ctx.accepts('json', 'html') === 'html') return showError(ctx, core.site, { error, error_description });
  ctx.type = 'json';
  ctx.body = { error, error_description };
}

export function holdWrites(provider: Provider, core: Core): void {
  provider.use(async (ctx, next) => {
    const writes: Write[] = [];
    heldFor.set(ctx, writes);
    await next();
    heldFor.delete(ctx);
    if (writes.length === 0 || ctx.status >= 500) return;
    await commit(core.db, writes).catch((error: unknown) =>
      replaceAnswer(core, ctx as KoaContextWithOIDC, error),
    );
  });
}
