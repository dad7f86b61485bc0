import { errors, type KoaContextWithOIDC, type Provider } from 'oidc-provider';
import type { Core } from '#server/core/change.ts';
import { logRefusal } from './log-refusals.ts';
import { showError, showExpired } from './pages.ts';
import { visitOf } from './visit.ts';

const ERRORS_BY_STATUS: Record<number, string> = { 500: 'server_error', 503: 'temporarily_unavailable' };

function inProtocolTerms(
  ctx: KoaContextWithOIDC,
  failure: unknown,
): { status: number; error: string; error_description?: string } {
  if (failure instanceof errors.OIDCProviderError) return failure;
  const { code, message } = visitOf(ctx).explain(failure);
  return { status: code, error: ERRORS_BY_STATUS[code] ?? 'invalid_request', error_description: message };
}

/** An answer may be ready that names codes or tokens which were never saved. */
function replaceAnswer(core: Core, ctx: KoaContextWithOIDC, failure: unknown): void {
  if (failure instanceof errors.OIDCProviderError) logRefusal(core, ctx, failure);
  const { status, error, error_description } = inProtocolTerms(ctx, failure);
  ctx.remove('location');
  ctx.remove('set-cookie');
  if (failure instanceof errors.SessionNotFound) return showExpired(ctx, core.site);
  ctx.status = status;
  if (ctx.accepts('json', 'html') === 'html') return showError(ctx, core.site, { error, error_description });
  ctx.type = 'json';
  ctx.body = { error, error_description };
}

/** Answers what fails around the provider, and what fails within it for a cause that it would not name. */
export function answerFailures(provider: Provider, core: Core): void {
  const failures = new WeakMap<object, unknown>();
  provider.on('server_error', (ctx, error) => failures.set(ctx, error));
  provider.use(async (ctx, next: () => Promise<void>) => {
    await next().catch((error: unknown) => failures.set(ctx, error));
    if (failures.has(ctx)) replaceAnswer(core, ctx as KoaContextWithOIDC, failures.get(ctx));
  });
}
