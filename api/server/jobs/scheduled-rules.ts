import { addMinutes, subHours } from 'date-fns';
import type { Logger } from 'pino';
import { daysAfter } from '#model/days.ts';
import { lapseRequests } from '#server/approvals/engine/lapse-requests.ts';
import { enforceMembershipEnds } from '#server/approvals/groups/expire-memberships.ts';
import type { Settings } from '#server/base/settings.ts';
import { enforceAccountEnds } from '#server/changes/accounts/end-date.ts';
import { enforceActivity } from '#server/changes/accounts/inactivity.ts';
import { enforceRenewals } from '#server/changes/accounts/renewal.ts';
import { sweepStandIns } from '#server/changes/groups/stand-ins.ts';
import { expireDirectoryPasswords } from '#server/changes/services/directory-passwords.ts';
import { remindOfExpiringKeys } from '#server/changes/sign-in/api-keys.ts';
import { endWeakServiceSessions } from '#server/changes/sign-in/second-factor.ts';
import { type Change, type Core, runChange } from '#server/core/change.ts';
import { JOB_RULES } from '#server/core/job-types.ts';
import { configuredProjections } from '#server/core/projections.ts';
import { runBatch } from '#server/core/run-batch.ts';
import { eraseWhatIsDue } from '#server/erasure/retention.ts';
import { keepReviewDates } from '#server/reviews/schedules.ts';
import { deleteInvitationsExpiredBy } from '#server/store/groups/invitations.ts';
import { deleteMailFailedBy, retryJobs } from '#server/store/outbox/job-backlog.ts';
import { isJobWaiting } from '#server/store/outbox/jobs.ts';
import { claimRule, ruleTimes } from '#server/store/outbox/scheduled-rules.ts';
import { deleteTokensExpiredBy } from '#server/store/services/access-tokens.ts';
import { deleteKeysExpiredBy } from '#server/store/sign-in/api-keys.ts';
import { deleteExpiredRows } from '#server/store/site/expired-rows.ts';
import { deleteOldDeliveries } from '#server/webhooks/queue-events.ts';
import { runDailyRound } from './daily-round.ts';
import { logCommandRecords } from './log-command-records.ts';

interface ScheduledRule {
  everyMinutes: number;
  /**
   * Acts on whatever is due at `change.now`, which is how a rule catches up after downtime.
   * With `more` it runs again at once, in a new change, so that other writes get their turn in between.
   */
  run: (change: Change, core: Core) => Promise<'more' | void>;
}

const RULES: Record<string, ScheduledRule> = {
  // The hour's margin keeps a used challenge on record for a node whose clock is behind.
  'delete-expired-rows': { everyMinutes: 60, run: ({ db, now }) => deleteExpiredRows(db, subHours(now, 1)) },
  // For a month, the list tells its owner why a build stopped working.
  'delete-expired-tokens': {
    everyMinutes: 60,
    run: ({ db, now }) => deleteTokensExpiredBy(db, daysAfter(now, -30)),
  },
  'delete-expired-keys': {
    everyMinutes: 60,
    run: ({ db, now }) => deleteKeysExpiredBy(db, daysAfter(now, -30)),
  },
  'key-reminders': { everyMinutes: 60, run: remindOfExpiringKeys },
  'delete-failed-mail': {
    everyMinutes: 60,
    run: ({ db, now }) => deleteMailFailedBy(db, daysAfter(now, -30)),
  },
  // They hold the addresses of people who may never have had an account.
  'delete-old-invitations': {
    everyMinutes: 60,
    run: ({ db, now }) => deleteInvitationsExpiredBy(db, daysAfter(now, -90)),
  },
  'delete-old-deliveries': { everyMinutes: 60, run: deleteOldDeliveries },
  'account-ends': { everyMinutes: 1, run: enforceAccountEnds },
  renewals: { everyMinutes: 1, run: enforceRenewals },
  'membership-ends': { everyMinutes: 1, run: enforceMembershipEnds },
  'directory-passwords': { everyMinutes: 1, run: expireDirectoryPasswords },
  reviews: { everyMinutes: 1, run: keepReviewDates },
  'command-records': { everyMinutes: 1, run: logCommandRecords },
  'weak-service-sessions': { everyMinutes: 10, run: endWeakServiceSessions },
  inactivity: { everyMinutes: 10, run: enforceActivity },
  'due-erasures': { everyMinutes: 1, run: eraseWhatIsDue },
  'stand-ins': { everyMinutes: 10, run: sweepStandIns },
  'request-lapses': { everyMinutes: 10, run: lapseRequests },
  // Last, so that the digests have what the other rules have just said.
  'daily-round': { everyMinutes: 10, run: runDailyRound },
};

/** One rule for each, so that a service is filled as soon as it is first configured. */
function driftRules(settings: Settings): [string, ScheduledRule][] {
  return configuredProjections(settings).map(({ everything }) => [
    everything,
    {
      everyMinutes: settings.RECONCILE_MINUTES,
      async run(change) {
        // What stood in a failed job's way may have gone.
        await retryJobs(change.db, JOB_RULES[everything].destination, change.now);
        if (!(await isJobWaiting(change.db, everything))) change.enqueue(everything, {});
      },
    },
  ]);
}

/** A rule is claimed in the transaction that does its work, so it acts once, on one node, or not at all. */
async function runRule(core: Core, name: string, rule: ScheduledRule, goesOn: () => boolean): Promise<void> {
  const origin = { actor: null, source: `rule:${name}` };
  let outcome = await runChange(core, origin, async (change) => {
    const isOurs = await claimRule(change.db, name, change.now, addMinutes(change.now, rule.everyMinutes));
    return isOurs ? rule.run(change, core) : undefined;
  });
  while (outcome === 'more' && goesOn())
    outcome = await runBatch(core, origin, (change) => rule.run(change, core));
}

export async function runDueRules(core: Core, log: Logger, goesOn: () => boolean): Promise<void> {
  const times = await ruleTimes(core.db);
  for (const [name, rule] of [...Object.entries(RULES), ...driftRules(core.settings)]) {
    const due = times.get(name);
    if (due && due > core.clock()) continue;
    await runRule(core, name, rule, goesOn).catch((error: unknown) =>
      log.error({ err: error, rule: name }, 'scheduled rule failed'),
    );
  }
}
