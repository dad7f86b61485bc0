import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FastifyReply } from 'fastify';
import { LOOPBACK } from '#test/support/loopback.ts';
import { addCardReader } from './card-reader.ts';
import type { Cast } from './cast.ts';
import { chatRoomPage } from './chat-room-page.tsx';
import { addWorkbench, buildDemoClient } from './demo-client.ts';
import { type DemoSite, openDemoSite } from './demo-site.ts';
import { fill } from './fill.ts';
import { openLogbook } from './logbook.ts';
import { codePage, PANEL_STYLE, panelPage } from './panel-page.tsx';

function sendPage(reply: FastifyReply, page: string) {
  const policy = "default-src 'self'; img-src data:; script-src 'none'; frame-ancestors 'self'";
  return reply
    .type('text/html; charset=utf-8')
    .headers({ 'content-security-policy': policy, 'cache-control': 'no-store' })
    .send(page);
}

/** These routes exist only here. Nothing in the production build can add them. */
function addPanel(site: DemoSite, cast: () => Cast, logbookUrl: string) {
  const { app, mailbox, core } = site;
  type ByName = { Params: { username: string } };
  app.get('/demo', (_, reply) =>
    sendPage(reply, panelPage(cast(), mailbox.sent, core.settings.PUBLIC_URL, logbookUrl)),
  );
  app.get('/demo/chat', (_, reply) => sendPage(reply, chatRoomPage(site.receiver)));
  app.get('/demo/style.css', (_, reply) => reply.type('text/css').send(PANEL_STYLE));
  app.get<ByName>('/demo/code/:username', ({ params }, reply) =>
    sendPage(reply, codePage(cast().codeOf(params.username) ?? '', !cast().tokenOf(params.username))),
  );
  app.get<ByName>('/demo/sign-in/:username', async ({ params }, reply) => {
    try {
      const { cookie } = await cast().as(params.username);
      return await reply
        .header('set-cookie', `${cookie}; Path=/; HttpOnly; SameSite=Lax`)
        .redirect('/profile');
    } catch (error) {
      // Whoever tries the demo may have locked this person, or changed how they sign in.
      return reply.code(409).type('text/plain').send(String(error));
    }
  });
}

export async function startDemo(port: number) {
  const clientDir = mkdtempSync(join(tmpdir(), 'gatehouse-demo-client-'));
  await buildDemoClient(clientDir);
  const site = await openDemoSite(port, {}, clientDir);
  const url = site.core.settings.PUBLIC_URL;
  const logbook = await openLogbook(url);
  function close() {
    logbook.close();
    rmSync(clientDir, { recursive: true, force: true });
    return site.close();
  }
  try {
    addPanel(site, () => cast, logbook.url);
    addWorkbench(site.app, clientDir);
    addCardReader(site, () => cast);
    const cast = await fill(site);
    await logbook.register(cast);
    await site.app.listen({ host: LOOPBACK, port });
    site.worker.start();
    return { url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
