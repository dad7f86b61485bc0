import type { FastifyInstance } from 'fastify';

/** One line for each call. The query is left out, as it can hold an address or a search. */
export function logCalls(app: FastifyInstance): void {
  app.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id);
    done();
  });
  app.addHook('onResponse', (request, reply, done) => {
    const [path] = request.url.split('?');
    const { method, ip: source } = request;
    request.log.info(
      { method, path, source, status: reply.statusCode, ms: Math.round(reply.elapsedTime) },
      'answered',
    );
    done();
  });
}
