import type { Migration } from './migration.ts';

export const groups: Migration = ({ text }) => [
  `create table user_groups (
    id ${text} primary key,
    id_key ${text} not null unique,
    name ${text} not null,
    description ${text} not null,
    search_text ${text} not null,
    domain ${text} not null,
    open_access integer not null,
    hidden integer not null,
    member_constraint ${text} not null,
    created_at ${text} not null,
    updated_at ${text} not null
  )`,

  `create table group_services (
    group_id ${text} not null references user_groups (id),
    service ${text} not null,
    primary key (group_id, service)
  )`,

  `create table permission_groups (
    name_key ${text} primary key,
    name ${text} not null,
    group_id ${text} not null references user_groups (id)
  )`,
  `create index permission_groups_by_group on permission_groups (group_id)`,

  // The role is a column, so that a member cannot have two or none.
  `create table memberships (
    group_id ${text} not null references user_groups (id),
    account_id integer not null references accounts (id),
    role ${text} not null check (role in ('user', 'team', 'admin')),
    created_at ${text} not null,
    updated_at ${text} not null,
    primary key (group_id, account_id)
  )`,
  `create index memberships_by_account on memberships (account_id, role, group_id)`,
  `create index memberships_by_role on memberships (group_id, role, account_id)`,

  // Whatever else a member holds directly: a notification level, service levels, additional groups.
  `create table membership_names (
    group_id ${text} not null,
    account_id integer not null,
    name ${text} not null,
    primary key (account_id, group_id, name),
    foreign key (group_id, account_id) references memberships (group_id, account_id) on delete cascade
  )`,
  `create index membership_names_by_name on membership_names (name, account_id)`,
];
