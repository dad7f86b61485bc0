import type { Migration } from './migration.ts';

export const integrations: Migration = ({ text }) => [
  `alter table jobs add column integration ${text} not null default 'mail'`,
  `create index jobs_by_integration on jobs (integration, run_at, id) where failed_at is null`,
  `create index jobs_by_type on jobs (type)`,
];
