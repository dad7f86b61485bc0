/** An outside service said no for good. The outbox keeps the job, marked failed, and stops retrying it. */
export class PermanentFailure extends Error {}
