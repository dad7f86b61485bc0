import type { Migration } from './migration.ts';

export const oversight: Migration = ({ text }) => [
  `alter table user_groups add column max_membership_days integer`,
  `alter table memberships add column ends_on ${text}`,
  `alter table memberships add column end_notice ${text}`,
  `create index memberships_by_end on memberships (ends_on, group_id, account_id) where ends_on is not null`,

  `alter table accounts add column active_at ${text}`,
  `alter table accounts add column inactivity_warned_at ${text}`,
  `update accounts set active_at = last_authenticated_at`,
  `create index accounts_by_activity on accounts ((coalesce(active_at, created_at))) where status = 'active'`,
  `create index accounts_by_former_email on accounts (email_key) where status = 'closed'`,

  // Each filter of the audit page has an index that is already in the page's order.
  `create index audit_log_by_time on audit_log (recorded_at, sequence)`,
  `create index audit_log_by_action on audit_log (action, recorded_at, sequence)`,
  `create index audit_log_by_actor on audit_log (actor, recorded_at, sequence)`,
  `create index audit_log_by_subject on audit_log (subject, recorded_at, sequence)`,
  `create index audit_log_by_group on audit_log (group_id, recorded_at, sequence) where group_id is not null`,
];
