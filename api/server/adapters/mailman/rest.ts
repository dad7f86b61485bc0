import * as v from 'valibot';
import { fetchFailure } from '#server/adapters/advice.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';

export interface MailmanAccess {
  /** The REST server's origin, with any path that a proxy adds. */
  url: string;
  user: string;
  password: string;
  timeoutMs: number;
}

export interface MailmanRest {
  /** Undefined for a 404. */
  read: <Answer>(path: string, schema: v.GenericSchema<unknown, Answer>) => Promise<Answer | undefined>;
  /** The new resource's path beneath the API, or '' if there is none. Undefined for a 404. */
  write: (method: 'POST' | 'PATCH' | 'DELETE', path: string, body?: object) => Promise<string | undefined>;
}

/** Mailman's 409: something that it already has stands in the way. */
export class Conflict extends Error {}

const API = '/3.1';

const errorSchema = v.pipe(v.string(), v.parseJson(), v.object({ description: v.string() }));

export function mailmanRest({ url, user, password, timeoutMs }: MailmanAccess): MailmanRest {
  const base = url.replace(/(\/3\.1)?\/?$/, API);
  const authorization = `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

  async function exchange(method: string, path: string, body?: object): Promise<[Response, string]> {
    try {
      const response = await fetch(base + path, {
        method,
        headers: { authorization, ...(body && { 'content-type': 'application/json' }) },
        ...(body && { body: JSON.stringify(body) }),
        redirect: 'error',
        signal: AbortSignal.timeout(timeoutMs),
      });
      return [response, await response.text()];
    } catch (error) {
      const cause = fetchFailure(error);
      throw new Error(`Mailman could not be reached: ${cause}. Check GATEHOUSE_MAILMAN_URL.`, {
        cause: error,
      });
    }
  }

  async function send(method: string, path: string, body?: object): Promise<[Response, string] | undefined> {
    const [response, text] = await exchange(method, path, body);
    const { ok, status } = response;
    if (ok) return [response, text];
    if (status === 404) return undefined;
    if (status === 401)
      throw new Error('Mailman refused GATEHOUSE_MAILMAN_USER and GATEHOUSE_MAILMAN_PASSWORD');
    const said = v.safeParse(errorSchema, text);
    const message = `Mailman answered ${status} to ${method} ${path}${said.success ? `: ${said.output.description}` : ''}`;
    if (status === 409) throw new Conflict(message);
    throw status === 400 ? new PermanentFailure(message) : new Error(message);
  }

  return {
    async read(path, schema) {
      const [, text] = (await send('GET', path)) ?? [];
      if (text === undefined) return undefined;
      const answer = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
      if (!answer.success) throw new Error(`The answer to GET ${path} is not that of Mailman's REST API 3.1`);
      return answer.output;
    },

    async write(method, path, body) {
      const [response] = (await send(method, path, body)) ?? [];
      if (response?.status === 202)
        throw new PermanentFailure(`Mailman wants ${method} ${path} confirmed by mail`);
      return response && (response.headers.get('location')?.split(API)[1] ?? '');
    },
  };
}
