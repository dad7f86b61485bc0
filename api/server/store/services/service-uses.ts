import { type Day, dayOf } from '#model/days.ts';
import type { Service } from '#model/services/services.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { stamp } from '#server/store/db/stamp.ts';
import type { Db } from '#server/store/tables.ts';

const noteUse = prepared<{ account_id: number; service: Service; today: Day }>((db, blank) =>
  db
    .insertInto('service_uses')
    .values({
      account_id: blank('account_id'),
      service: blank('service'),
      first_used_on: blank('today'),
      last_used_on: blank('today'),
    })
    .onConflict((conflict) =>
      conflict
        .columns(['account_id', 'service'])
        .doUpdateSet({ last_used_on: blank('today') })
        .where('service_uses.last_used_on', '<', blank('today')),
    ),
);

/** Only the day is kept, so a caller that knows `lastUsedOn` writes once a day. */
export async function stampServiceUse(
  { db, now }: { db: Db; now: Date },
  account_id: number,
  service: Service,
  lastUsedOn?: Day | null,
): Promise<void> {
  const today = dayOf(now);
  if (lastUsedOn && lastUsedOn >= today) return;
  await stamp(db, `service-use:${account_id}:${service}`, {
    execute: () => noteUse(db, { account_id, service, today }),
  });
}
