import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dayAfter } from '#model/days.ts';
import { withDatabase } from '#test/support/databases/database.ts';
import { crowd, importFile } from '#test/support/scenes/transfer.ts';
import { SITE_SECRET, temporaryFolder } from '#test/support/site.ts';
import { adminOf, serverForTest } from '#test/support/system.ts';
import { waitFor } from '#test/support/wait-for.ts';

const MEMBERS = 300;

test('a review whose close is cut off by kill -9 finishes on restart, and removes no one twice', async () => {
  const settings = { SECRET: SITE_SECRET, DATABASE_URL: `sqlite:${join(temporaryFolder(), 'site.sqlite')}` };
  const doomed = await serverForTest({ settings });
  const ada = await adminOf(doomed);
  const rows = Array.from({ length: MEMBERS }, (_, n) => `radar,user${n}`);
  await importFile(ada, 'accounts', crowd(MEMBERS));
  await importFile(ada, 'groups', 'id,name,admins\nradar,Radar,ada');
  await importFile(ada, 'memberships', ['group,username', ...rows].join('\n'));
  const plan = { name: 'Spring', groups: ['radar'], due_on: dayAfter(new Date(), 7), on_silence: 'remove' };
  const path = `/reviews/${(await ada.post('/reviews', plan)).body.id}`;

  await withDatabase(settings.DATABASE_URL, async (db) => {
    const removals = db.selectFrom('audit_log').select('subject').where('action', '=', 'membership.ended');
    const closing = ada.post(`${path}/close`).catch(() => undefined);
    await waitFor('the first removal', () => removals.executeTakeFirst());
    await Promise.all([doomed.kill(), closing]);
    expect((await removals.execute()).length).toBeLessThan(MEMBERS);

    const again = (await serverForTest({ settings })).visitor();
    await again.signIn('ada', ada.token);
    const closed = db.selectFrom('reviews').select('id').where('stage', '=', 'closed');
    await waitFor('the review to close', () => closed.executeTakeFirst(), 60_000);
    const removed = (await removals.execute()).map(({ subject }) => subject);
    expect([removed.length, new Set(removed).size]).toEqual([MEMBERS, MEMBERS]);
    expect((await again.get(`${path}/verification`)).body.fault).toBeNull();
  });
});
