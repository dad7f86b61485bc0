import type { erasureMap } from '#map/erasure.ts';
import type { Activity, OwnData } from '#model/accounts/own-data.ts';
import { inPacedBatches } from '#server/base/batches.ts';
import { enforceRateLimit } from '#server/core/rate-limit.ts';
import { explainAccess } from '#server/handlers/audit/explain-access.ts';
import type { Handlers } from '#server/handlers/handler.ts';
import { forRequester } from '#server/handlers/requests/own-requests.ts';
import { presentHistory, presentRequestRow } from '#server/handlers/requests/present-request.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { type AuditRow, withDetails } from '#server/store/audit/audit-log.ts';
import { activityOf, ownRecords, requestsAbout } from '#server/store/erasure/own-records.ts';
import { presentAccount } from './present-account.ts';

type Handler = Handlers<typeof erasureMap>;

const DOWNLOADS_PER_ACCOUNT = 5;
const RECORDS_PER_PART = 1000;

function presentActivity(row: AuditRow, username: string): Activity[] {
  const [by_you, about_you] = [row.actor === username, row.subject === username];
  // A requester is not told that staff made a note.
  if (row.action === 'request.commented' && !by_you) return [];
  return [
    {
      record: row.sequence,
      time: row.recorded_at,
      action: row.action,
      by_you,
      about_you,
      ...(by_you && { source: row.source }),
      ...(about_you && { group: row.group_id }),
      ...(by_you && about_you && { details: withDetails(row).details }),
    },
  ];
}

export const downloadOwnData: Handler['downloadOwnData'] = async (call) => {
  const { db, actor, site, now } = call;
  await call.change(async (change) => {
    await enforceRateLimit(change, `downloads:${actor.id}`, DOWNLOADS_PER_ACCOUNT);
    change.audit({ action: 'account.downloaded', subject: actor.username });
  });
  const account = await accountById(db, actor.id);
  const requests: OwnData['requests'] = [];
  for await (const batch of inPacedBatches(await requestsAbout(db, account))) {
    for (const request of batch)
      requests.push({
        request: presentRequestRow(request),
        history: forRequester(await presentHistory(db, request)),
      });
  }
  return {
    site: site.brand,
    made: now.toISOString(),
    account: await presentAccount(call, actor, account.username),
    access: await explainAccess(call, actor, account),
    requests,
    records: await ownRecords(db, account.id),
  };
};

export const downloadOwnActivity: Handler['downloadOwnActivity'] = async ({ db, actor, input }) => {
  const records = await activityOf(db, await accountById(db, actor.id), input.after, RECORDS_PER_PART);
  return {
    rows: records.flatMap((row) => presentActivity(row, actor.username)),
    next: records[RECORDS_PER_PART - 1]?.sequence ?? null,
  };
};
