import { afterAll, beforeAll } from 'vitest';
import { startFreeRadius } from '#test/support/freeradius.ts';
import { radiusContract } from '#test/support/radius-contract.ts';

let server: Awaited<ReturnType<typeof startFreeRadius>>;

beforeAll(async () => {
  server = await startFreeRadius();
});
afterAll(() => server?.stop());

radiusContract(() => server.port);
