import { expect, test } from 'vitest';
import { httpTransport } from '#test/support/programs/server-process.ts';
import { Script } from '#test/support/scenes/api-keys.ts';
import { Feed } from '#test/support/scenes/scim.ts';
import { serverForTest } from '#test/support/system.ts';

test("the built server loads SCIM's libraries, and takes a joiner and a leaver with the command's key", async () => {
  const server = await serverForTest();
  const { stdout } = await server.run(
    'service-account create --username hr-feed --role site-admin --print-key'.split(' '),
  );
  const feed = new Feed(new Script(httpTransport(server.url), stdout.trim()));
  const { path, userName } = await feed.addUser({ emails: undefined });
  await feed.set(path, 'active', 'False');
  expect((await feed.user(userName)).active).toBe(false);
  expect((await feed.send('DELETE', path)).status).toBe(204);
});
