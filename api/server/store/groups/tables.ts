import type { Generated } from 'kysely';
import type { Day } from '#model/days.ts';
import type { GroupRole } from '#model/groups/group-names.ts';
import type { MemberConstraint } from '#model/groups/groups.ts';
import type { InvitationStatus } from '#model/groups/invitations.ts';
import type { End } from '#model/groups/membership-end.ts';
import type { Service } from '#model/services/services.ts';

/** SQLite has no booleans. */
export type Flag = 0 | 1;

type NoDetails = Record<string, never>;

export interface FollowUpDetails {
  archived: NoDetails;
  restored: NoDetails;
  'members-need-dod': NoDetails;
  'requests-need-dod': NoDetails;
  'service-removed': { service: Service };
  'levels-withdrawn': { service: Service; levels: string[] };
  'name-deleted': { name: string };
  'ends-limited': { days: number; latest: Day };
  'ends-moved': { from: End; to: End; joinedBy: string };
}
export type FollowUpKind = keyof FollowUpDetails;

export interface GroupTables {
  /** One for each address and group. A new invitation replaces the last. */
  invitations: {
    id: Generated<number>;
    group_id: string;
    email: string;
    email_key: string;
    role: GroupRole;
    inviter_id: number;
    status: InvitationStatus;
    /** Null until the link is mailed, and again once it is used or withdrawn. */
    secret_hash: string | null;
    /** The application whose approval brings the membership. */
    request_id: number | null;
    created_at: string;
    expires_at: string;
  };
  user_groups: {
    id: string;
    id_key: string;
    name: string;
    description: string;
    search_text: string;
    domain: string;
    open_access: Flag;
    hidden: Flag;
    member_constraint: MemberConstraint;
    max_membership_days: number | null;
    /** Whether an active person is an admin of it. Triggers keep it, so that the groups without one are indexed. */
    has_admin: Generated<Flag>;
    /** Null while it lives. */
    archived_at: string | null;
    created_at: string;
    updated_at: string;
  };
  stand_ins: {
    id: Generated<number>;
    group_id: string;
    /** The stand-in. */
    account_id: number;
    /** The admin who named them. */
    admin_id: number;
    starts_on: string;
    ends_on: string;
    /** Whether they have been told that it has begun. */
    is_announced: Flag;
  };
  group_services: { group_id: string; service: Service };
  permission_groups: { name_key: string; name: string; group_id: string };
  memberships: {
    group_id: string;
    account_id: number;
    role: GroupRole;
    /** A copy of the account's `sort_name`. */
    member_sort_name: string;
    /** The first day, in UTC, on which it no longer holds. */
    ends_on: string | null;
    /** What has been said about this date: the member's reminder, or that a last admin was kept. */
    end_notice: 'reminded' | 'kept' | 'ended' | null;
    created_at: string;
    updated_at: string;
  };
  membership_names: { group_id: string; account_id: number; name: string };
  /** What is still to be done after a change to a whole group. A group's are done in order of id. */
  group_follow_ups: {
    id: Generated<number>;
    group_id: string;
    kind: FollowUpKind;
    /** JSON. */
    details: string;
    /** Those of the change that began it, for the audit records of its batches. */
    actor: string | null;
    source: string;
    /** How far it has come: the stage's index, and the last member or request that the stage has done. */
    stage: Generated<number>;
    after_id: Generated<number>;
  };
  /** The service accounts that were locked because their group was archived. Restoring it unlocks no others. */
  archive_locks: { account_id: number };
}
