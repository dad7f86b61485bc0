import { afterAll, beforeAll } from 'vitest';
import { radiusContract } from '#test/support/doubles/radius-contract.ts';
import { startFreeRadius } from '#test/support/programs/freeradius.ts';

let server: Awaited<ReturnType<typeof startFreeRadius>>;

beforeAll(async () => {
  server = await startFreeRadius();
});
afterAll(() => server?.stop());

radiusContract(() => server.port);
