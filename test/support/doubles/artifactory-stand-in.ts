import { randomUUID } from 'node:crypto';
import { fastify } from 'fastify';
import { onTestFinished } from 'vitest';
import { LOOPBACK } from '#test/support/loopback.ts';

const ADMIN_TOKEN = 'the-admin-token';
const HOUR = 3600;

interface Order {
  username: string;
  scope?: string;
  description?: string;
  expires_in?: number;
  include_reference_token?: boolean;
  force_revocable?: boolean;
}

const errors = (code: number, message: string) => ({ errors: [{ code, message }] });

/** JFrog's token API as its documentation describes it, traps included. It lasts for the test. */
export async function artifactoryStandIn(users: string[]) {
  const tokens = new Map<string, Order & { issued_at: number }>();
  const control = {
    isDown: false,
    groups: ['radar-artifactsread', 'radar-artifactswrite'],
    longestLife: Infinity,
    beforeCreate: undefined as (() => Promise<unknown>) | undefined,
  };

  /** Anyone gets one, known or not. */
  function issue(order: Order, issued_at = Math.floor(Date.now() / 1000)) {
    const id = randomUUID();
    tokens.set(id, { ...order, issued_at });
    return id;
  }
  const lastsUnder = ({ expires_in, force_revocable }: Order, hours: number) =>
    !force_revocable && !!expires_in && expires_in < hours * HOUR;
  const stored = () =>
    [...tokens]
      .filter(([, token]) => !lastsUnder(token, 3))
      .map(([token_id, { username, issued_at, expires_in, description, scope }]) => ({
        token_id,
        subject: `jfac@01abc/users/${username}`,
        issued_at,
        expiry: expires_in ? issued_at + expires_in : undefined,
        issuer: 'jfac@01abc',
        description,
        scope,
        refreshable: false,
      }));

  const app = fastify({ forceCloseConnections: true });
  app.addHook('onRequest', async (request, reply) => {
    if (control.isDown) await reply.code(503).send('Service Unavailable');
    else if (request.headers.authorization !== `Bearer ${ADMIN_TOKEN}`)
      await reply.code(401).send(errors(401, 'Bad credentials'));
  });
  for (const path of ['/access/api/v2/users/:name', '/artifactory/api/security/users/:name']) {
    app.get<{ Params: { name: string } }>(path, ({ params }, reply) =>
      users.includes(params.name)
        ? { username: params.name }
        : reply.code(404).send(errors(404, 'User not found')),
    );
    app.delete<{ Params: { name: string } }>(path, ({ params }, reply) => {
      if (!users.includes(params.name)) return reply.code(404).send(errors(404, 'User not found'));
      users.splice(users.indexOf(params.name), 1);
      return reply.code(204).send();
    });
  }
  for (const path of ['/access/api/v2/groups/:name', '/artifactory/api/security/groups/:name']) {
    app.get<{ Params: { name: string } }>(path, ({ params: { name } }, reply) =>
      control.groups.includes(name) ? { name } : reply.code(404).send(errors(404, 'Group not found')),
    );
  }
  app.post<{ Body: Order }>('/access/api/v1/tokens', async ({ body }, reply) => {
    if ((body.scope ?? '').length > 500) return reply.code(400).send(errors(400, 'Scope too long'));
    if ((body.expires_in ?? 0) > control.longestLife)
      return reply.code(403).send(errors(403, 'Expiry too long'));
    await control.beforeCreate?.();
    const token_id = issue(body);
    const reference_token = body.include_reference_token ? `ref-${token_id}` : undefined;
    return {
      token_id,
      access_token: `jwt-${token_id}`,
      reference_token,
      scope: body.scope,
      token_type: 'Bearer',
    };
  });
  // Older versions ignore the `username` filter, and an administrator sees everyone's.
  app.get('/access/api/v1/tokens', () => ({ tokens: stored() }));
  app.get<{ Params: { id: string } }>(
    '/access/api/v1/tokens/:id',
    ({ params }, reply) =>
      stored().find(({ token_id }) => token_id === params.id) ??
      reply.code(404).send(errors(404, 'Token not found')),
  );
  app.delete<{ Params: { id: string } }>('/access/api/v1/tokens/:id', ({ params }, reply) => {
    const token = tokens.get(params.id);
    if (token && lastsUnder(token, 6)) return reply.code(400).send(errors(400, 'Token not revocable'));
    return reply.code(tokens.delete(params.id) ? 200 : 204).send();
  });

  const url = await app.listen({ host: LOOPBACK, port: 0 });
  onTestFinished(() => app.close());
  return Object.assign(control, {
    tokens,
    issue,
    settings: { ARTIFACTORY_URL: url, ARTIFACTORY_TOKEN: ADMIN_TOKEN },
  });
}
