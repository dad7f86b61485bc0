import { expect, test } from 'vitest';
import { needsCode } from '#map/endpoint.ts';
import { CODE_FLOWS } from '#model/sign-in/codes.ts';
import { MAP_CALLS, sendMapCall } from '#test/support/map-calls.ts';
import { isAbout, ROWS, siteFor } from './access/all-rows.ts';

/** Verifying is the first step of every flow, and has tests of its own. */
const calls = MAP_CALLS.filter(({ access, entry }) => needsCode(access) && entry !== 'verifyCode');
const LEAVE_THE_CODE = ['getApplicationStatus', 'beginEnrolment'];

test.for(calls)("$route takes no other flow's code, and a write spends its own once", async (call) => {
  const row = ROWS.find((each) => isAbout(each, call) && each.when === 'with the code');
  if (!row) throw new Error(`${call.entry} has no access row with the code`);
  const site = await siteFor(row);
  const caller = site.visitor();
  const attempt = await row.arrange?.({ site, caller, username: 'subject', email: 'subject@example.org' });
  const send = async () => (await sendMapCall(caller, call, attempt?.input, attempt)).status;
  const bindTo = (purpose: string) => site.db.updateTable('codes').set({ purpose }).execute();

  const { purpose: own } = await site.db.selectFrom('codes').select('purpose').executeTakeFirstOrThrow();
  for (const purpose of Object.keys(CODE_FLOWS).filter((flow) => flow !== own)) {
    await bindTo(purpose);
    expect(await send(), `a code for ${purpose}`).toBe(401);
  }
  await bindTo(own);
  // Sent together, both can pass the check before the transaction, so only the one inside it stops the second.
  const statuses = await Promise.all([send(), send()]);
  expect(statuses).toEqual(expect.arrayContaining(LEAVE_THE_CODE.includes(call.entry) ? [200] : [200, 401]));
  expect(await send()).toBe(LEAVE_THE_CODE.includes(call.entry) ? 200 : 401);
});
