import { solveChallenge } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';
import type { FastifyInstance } from 'fastify';

export interface Sent {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
}
interface Received {
  status: number;
  headers: Record<string, unknown>;
  text: string;
}
export type Transport = (request: Sent) => Promise<Received>;

/** Straight into the app, with no socket. The address is only what the server is told. */
export function injecting(app: FastifyInstance, remoteAddress: string): Transport {
  return async ({ method, url, headers, body }) => {
    const response = await app.inject({ method: method as 'GET', url, headers, body, remoteAddress });
    return { status: response.statusCode, headers: response.headers, text: response.body };
  };
}

interface Options {
  /** An emailed code. */
  bearer?: string;
  /** An undefined value leaves that header out. */
  headers?: Record<string, string | undefined>;
  /** In place of `JSON.stringify`. */
  serialise?: (body: unknown) => string;
}

/** A program that uses the API as the spec describes it, with its own cookie. It knows nothing of the map. */
export class Caller {
  cookie: string | undefined;
  /** What a service on a sibling host would be sent. */
  checkCookie: string | undefined;
  private antiForgery: { cookie: string | undefined; token: string } | undefined;

  constructor(private readonly transport: Transport) {}

  /** Sends exactly what it is given, and the cookie. `url` is from the site's root. */
  async raw(request: Sent) {
    const headers = { ...(this.cookie && { cookie: this.cookie }), ...request.headers };
    const response = await this.transport({ ...request, headers });
    for (const line of [response.headers['set-cookie']].flat()) {
      if (typeof line === 'string')
        this[/^[\w-]+-check=/.test(line) ? 'checkCookie' : 'cookie'] = line.split(';')[0];
    }
    const isJson = String(response.headers['content-type']).includes('json') && response.text !== '';
    return { ...response, body: isJson ? JSON.parse(response.text) : undefined };
  }

  async antiForgeryToken() {
    if (!this.antiForgery || this.antiForgery.cookie !== this.cookie) {
      await this.raw({ method: 'GET', url: '/accounts/rest/sessions/httpsession', headers: {} });
      const { body } = await this.raw({ method: 'GET', url: '/accounts/rest/xsrf', headers: {} });
      this.antiForgery = { cookie: this.cookie, token: body.ok };
    }
    return this.antiForgery.token;
  }

  async call(method: string, path: string, body?: unknown, options: Options = {}) {
    const headers = Object.entries({
      'x-xsrf-token': await this.antiForgeryToken(),
      'content-type': body === undefined ? undefined : 'application/json',
      authorization: options.bearer && `Bearer ${options.bearer}`,
      ...options.headers,
    }).filter((header): header is [string, string] => header[1] !== undefined);
    return this.raw({
      method,
      url: `/accounts/rest${path}`,
      headers: Object.fromEntries(headers),
      body: body === undefined ? undefined : (options.serialise ?? JSON.stringify)(body),
    });
  }

  get(path: string, options?: Options) {
    return this.call('GET', path, undefined, options);
  }

  post(path: string, body: unknown = {}, options?: Options) {
    return this.call('POST', path, body, options);
  }

  async solveChallenge() {
    const { ok: challenge } = (await this.get('/accounts/botchallengeendpoint')).body;
    if (!challenge) return '';
    return btoa(JSON.stringify({ challenge, solution: await solveChallenge({ challenge, deriveKey }) }));
  }

  /** For the calls that need a solved challenge. */
  async postSolved(path: string, body: object, options?: Options) {
    return this.post(path, { botChallengeResponse: await this.solveChallenge(), ...body }, options);
  }

  signIn(id: string, token: string) {
    return this.postSolved('/sessions', { id, token });
  }
}
