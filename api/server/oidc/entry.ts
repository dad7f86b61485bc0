import type { EventEmitter } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { JWK } from 'jose';
import { OIDC_PATH } from '#model/sign-in/redirect.ts';
import { type Core, readerOf } from '#server/core/change.ts';
import { enforceRateLimit, sourceNetwork } from '#server/core/rate-limit.ts';
import { ROUTES } from './addresses.ts';
import { signingKeys } from './keys.ts';
import { framePolicy } from './page-frame.ts';
import { createProvider } from './provider.ts';
import { beginVisit, type Caller, type Visit } from './visit.ts';

/** A new key is published days before it signs, so a node need not notice it sooner. */
const KEY_CHECK_MS = 60_000;
/** For each source in ten minutes. Both make a row for someone who has not signed in, and a device code is short. */
const VISITOR_LIMITS = { [ROUTES.authorization]: 3000, [ROUTES.code_verification]: 600 };

type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** The provider, for the HTTP layer. It takes its keys when it is made, so it is made again when they change. */
export class SingleSignOn {
  private current: { keyIds: string; listener: Listener; checkedAt: number } | undefined;
  private checking: Promise<Listener> | undefined;

  constructor(
    private readonly core: Core,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Returns what answers the request. Up to then a refusal can still be thrown. */
  async admit(
    request: IncomingMessage,
    caller: Caller,
  ): Promise<(response: ServerResponse) => Promise<void>> {
    const visit = beginVisit(this.core, request, caller);
    const { url = '', headers } = request;
    const path = url.slice(OIDC_PATH.length);
    await this.throttle(path, visit);
    const listener = await this.listener();

    // The provider builds its addresses from these, and they must never come from the caller.
    const { protocol, host } = new URL(this.core.settings.PUBLIC_URL);
    Object.assign(headers, { 'x-forwarded-proto': protocol.slice(0, -1), 'x-forwarded-host': host });
    Object.assign(request, { originalUrl: url, url: path });
    return (response) => {
      response.setHeader('content-security-policy', framePolicy(visit.nonce));
      return listener(request, response);
    };
  }

  private async throttle(path: string, { source, signIn }: Visit): Promise<void> {
    const [route, limit] =
      Object.entries(VISITOR_LIMITS).find(([start]) => path.toLowerCase().startsWith(start)) ?? [];
    if (!limit || (route === ROUTES.authorization && (await signIn()))) return;
    await enforceRateLimit(readerOf(this.core), `oidc${route}:${sourceNetwork(source)}`, limit);
  }

  private async listener(): Promise<Listener> {
    const { current, core } = this;
    if (current && Math.abs(core.clock().getTime() - current.checkedAt) < KEY_CHECK_MS)
      return current.listener;
    return (this.checking ??= this.checkKeys().finally(() => (this.checking = undefined)));
  }

  private async checkKeys(): Promise<Listener> {
    const keys = await signingKeys(this.core);
    const keyIds = keys.map(({ kid }) => kid).join();
    const listener = this.current?.keyIds === keyIds ? this.current.listener : this.build(keys);
    this.current = { keyIds, listener, checkedAt: this.core.clock().getTime() };
    return listener;
  }

  private build(keys: JWK[]): Listener {
    const provider = createProvider(this.core, keys);
    // Koa's own event, for a failure while it sends the answer.
    (provider as EventEmitter).on('error', this.onError);
    return provider.callback();
  }
}
