import type { Migration } from './migration.ts';

export const followUps: Migration = ({ id, text }) => [
  `drop table withdrawn_levels`,
  `drop table group_follow_ups`,
  `create table group_follow_ups (
    id ${id},
    group_id ${text} not null references user_groups (id),
    kind ${text} not null,
    details ${text} not null,
    actor ${text},
    source ${text} not null,
    stage integer not null default 0,
    after_id integer not null default 0
  )`,
];
