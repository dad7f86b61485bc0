import { addHours, addMinutes, addSeconds } from 'date-fns';
import type { Service } from '#model/services/services.ts';
import type { NewJob } from '#server/store/outbox/jobs.ts';
import type { JobType, QueuedJob } from './job-payloads.ts';

/** The wait doubles from one second after each failure. */
export interface RetryPolicy {
  longestWaitSeconds: number;
  /** For this long after the first failure, no wait is over a minute. */
  hurryMinutes?: number;
  /** Counted from the first of a run of failures. The job is then kept, marked failed, for staff to retry. */
  giveUpAfterHours: number;
}

interface JobRules {
  /** Each destination has a queue of its own, so that one that hangs holds up no other. */
  destination: string;
  retry: RetryPolicy;
  /** For one that reconciles a crowd. Together these never fill a destination's lanes, so a lock finds one free. */
  wide?: { atOnce: number };
}

/** RFC 5321, 4.5.4.1: half an hour between tries, for five days. The first tries are sooner, to get over a restart. */
const MAIL: JobRules = {
  destination: 'mail',
  retry: { longestWaitSeconds: 30 * 60, giveUpAfterHours: 5 * 24 },
};
/** The scheduled repair takes up whatever was given up. */
const RECONCILING: RetryPolicy = { longestWaitSeconds: 60, giveUpAfterHours: 3 * 24 };
const LDAP: JobRules = { destination: 'ldap', retry: RECONCILING };
const MAILMAN: JobRules = { destination: 'mailman', retry: RECONCILING };
/** Nothing else would end the token, so this goes on longest. */
const REVOKING: JobRules = {
  destination: 'artifactory',
  retry: { longestWaitSeconds: 60, giveUpAfterHours: 30 * 24 },
};

/** Each service has a queue of its own beneath this name. */
const SSO_DESTINATION = 'sso';

export function destinationOfService(service: Service): string {
  return `${SSO_DESTINATION}:${service}`;
}

export const JOB_RULES: Record<JobType, JobRules> = {
  'ldap-account': LDAP,
  'ldap-group': { ...LDAP, wide: { atOnce: 2 } },
  'ldap-everything': { ...LDAP, wide: { atOnce: 1 } },
  'artifactory-revoke': REVOKING,
  'artifactory-revoke-all': REVOKING,
  'artifactory-revoke-lost': REVOKING,
  'artifactory-forget': REVOKING,
  'mail-notice': MAIL,
  'mail-digest': MAIL,
  // Someone is waiting at the screen. A day later they have asked again or gone.
  'mail-code': { ...MAIL, retry: { ...MAIL.retry, hurryMinutes: 30, giveUpAfterHours: 24 } },
  'mail-confirmation': MAIL,
  'mail-invitation': MAIL,
  'mail-enrolment': MAIL,
  'sso-logout': { destination: SSO_DESTINATION, retry: { longestWaitSeconds: 60, giveUpAfterHours: 7 * 24 } },
  'mailman-account': MAILMAN,
  'mailman-group': { ...MAILMAN, wide: { atOnce: 2 } },
  'mailman-everything': { ...MAILMAN, wide: { atOnce: 1 } },
  'mailman-addresses': MAILMAN,
  'mailman-forget': MAILMAN,
  webhook: { destination: 'webhook', retry: { longestWaitSeconds: 60 * 60, giveUpAfterHours: 3 * 24 } },
};

/** The wait is a second after the first failure, and doubles with each further one. */
export function afterBackOff(now: Date, failures: number, longestWaitSeconds: number): Date {
  return addSeconds(now, Math.min(2 ** (failures - 1), longestWaitSeconds));
}

/** When to try again a job that has just failed, or undefined to give it up. */
export function nextTryOf(
  policy: RetryPolicy,
  job: { attempts: number; failingSince: string },
  now: Date,
): Date | undefined {
  if (now >= addHours(job.failingSince, policy.giveUpAfterHours)) return undefined;
  const isHurried = now < addMinutes(job.failingSince, policy.hurryMinutes ?? 0);
  return afterBackOff(now, job.attempts, isHurried ? 60 : policy.longestWaitSeconds);
}

/** The job as the outbox stores it. */
export function outboxEntry({ type, payload }: QueuedJob): NewJob {
  const person = 'username' in payload ? `account:${payload.username}` : null;
  const group = 'group' in payload ? `group:${payload.group}` : null;
  return {
    type,
    integration: 'service' in payload ? destinationOfService(payload.service) : JOB_RULES[type].destination,
    subject: person ?? group,
    payload: JSON.stringify(payload),
  };
}
