import type { Migration } from './migration.ts';

export const integrations: Migration = ({ text }) => [
  `alter table jobs add column integration ${text} not null default 'mail'`,
  `create index jobs_by_integration on jobs (integration, run_at, id) where failed_at is null`,
  `create index jobs_by_type on jobs (type)`,
  `alter table jobs add column subject ${text}`,
  `create index jobs_by_subject on jobs (subject)`,
  `alter table jobs add column is_leased integer not null default 0`,
  `alter table jobs add column tried_at ${text}`,

  `alter table access_tokens add column artifactory_id ${text}`,
];
