import { deepStrictEqual } from 'node:assert';
import { expect } from 'vitest';
import { STALE_ANTI_FORGERY_TOKEN } from '#model/failure.ts';
import type { Caller } from '#test/support/caller.ts';
import { putBack, rowReader, type Rows } from '#test/support/databases/database.ts';
import type { Site } from '#test/support/site.ts';

type Answer = Awaited<ReturnType<Caller['call']>>;

/** For a longer search: `BAD_INPUT_SEED=7 BAD_INPUT_EFFORT=20`. */
export const SEED = Number(process.env.BAD_INPUT_SEED ?? 12);
export const EFFORT = Number(process.env.BAD_INPUT_EFFORT ?? 1);

const LONGEST_REFUSAL = 10_000;
const REFUSAL_RECORDS = ['call.refused', 'sign-in.refused', 'audit.refusals-capped'];
const UNSTORABLE = /[\0\p{Cs}\u202A-\u202E\u2066-\u2069]/u;

/** A bulk call and an import tell of their refusals inside a 200. */
function isRefusal({ status, body }: Answer) {
  return status !== 200 || body.problems?.total > 0 || body.results?.every(({ error }) => error);
}

function withoutRefusalRecords(rows: Rows) {
  const audit_log = rows.audit_log.filter(({ action }) => !REFUSAL_RECORDS.includes(action));
  return { ...rows, audit_log, throttles: [], used_challenges: [], securid_challenges: [] };
}

function unstorableIn(rows: Rows) {
  const values = Object.values(rows).flat().flatMap(Object.values);
  return values.filter((value) => typeof value === 'string' && UNSTORABLE.test(value));
}

/** Returns a check that makes a call, judges its answer and its writes, and then leaves the site as it is now. */
export async function harmlessTo(site: Site, caller: Caller) {
  await site.worker.catchUp();
  const everyRow = await rowReader(site.db);
  const before = await everyRow();
  const { cookie } = caller;

  return async function expectHarmless(send: () => Promise<Answer>) {
    site.logLines.length = 0;
    const answer = await send();
    const { status, body, text } = answer;
    let after = await everyRow();
    try {
      if (isRefusal(answer)) deepStrictEqual(withoutRefusalRecords(after), withoutRefusalRecords(before));
      expect(unstorableIn(after)).toEqual([]);
      if (after.jobs.length > before.jobs.length) {
        await site.worker.catchUp();
        after = await everyRow();
        expect(after.jobs, 'jobs that failed').toEqual(before.jobs);
      }
      // The log also has the failures that a bulk call, or a call that never answers 500, reports otherwise.
      expect(site.logLines.filter((line) => line.includes('unexpected failure'))).toEqual([]);
      expect(status).toBeLessThan(500);
      if (status !== 200) {
        expect(body).toMatchObject({ code: status, error: expect.stringMatching(/\w/) });
        expect(body.error).not.toBe(STALE_ANTI_FORGERY_TOKEN);
        expect(text.length, text.slice(0, 200)).toBeLessThan(LONGEST_REFUSAL);
      }
      return answer;
    } finally {
      await putBack(site.db, before, after);
      caller.cookie = cookie;
    }
  };
}
