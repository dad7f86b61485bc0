import type { Generated, Kysely } from 'kysely';
import type { AccountKind, AccountStatus } from '#model/accounts/account.ts';
import type { SiteRole } from '#model/accounts/permissions.ts';
import type { Configuration } from '#model/configuration.ts';
import type { Day } from '#model/days.ts';
import type { RequestKind } from '#model/requests/request-kinds.ts';
import type { HistoryEvent, RequestStatus } from '#model/requests/requests.ts';
import type { TokenKind } from '#model/services/access-tokens.ts';
import type { Service } from '#model/services/services.ts';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import type { CodePurpose } from '#model/sign-in/codes.ts';
import type { SignInEnding } from '#model/sign-in/endings.ts';
import type { ProvedBy } from '#model/sign-in/proofs.ts';
import type { ErasureTables } from './erasure/tables.ts';
import type { GroupTables } from './groups/tables.ts';
import type { ListTables } from './lists/tables.ts';
import type { NoticeTables } from './notices/tables.ts';
import type { ReviewTables } from './reviews/tables.ts';
import type { ScimTables } from './scim/tables.ts';
import type { ServiceTables } from './services/tables.ts';
import type { FactorTables } from './sign-in/factor-tables.ts';
import type { WebhookTables } from './webhooks/tables.ts';

/** ISO 8601 in UTC, which sorts as text in both databases. */
export type Time = string;
type JsonText = string;
/** The owner who made a service account's credential, and so has seen it. Null for a person's own, and the command's. */
type MakerId = number | null;

export interface Tables
  extends
    ErasureTables,
    FactorTables,
    GroupTables,
    ListTables,
    NoticeTables,
    ReviewTables,
    ScimTables,
    ServiceTables,
    WebhookTables {
  /** One row. Triggers renew its version with every write that can change what someone holds through their groups. */
  access_version: { id: 1; version: string };
  site_facts: { name: string; value: string };
  accounts: {
    id: Generated<number>;
    /** What other systems know the account by. It never changes, and tells nothing about the person. */
    public_id: string;
    kind: Generated<AccountKind>;
    /** The group whose admins own this service account. Null for the site's own, and for a person. */
    owner_group: string | null;
    username: string;
    email: string;
    email_key: string;
    first_name: string;
    last_name: string;
    search_text: string;
    sort_name: string;
    first_name_key: string;
    last_name_key: string;
    contact_details: JsonText;
    reason: string;
    sponsor: string;
    authentication_type: AuthenticationType;
    status: AccountStatus;
    /** Only a closed account is erased. */
    erased_at: Time | null;
    created_at: Time;
    updated_at: Time;
    last_authenticated_at: Time | null;
    renewal_due_at: Time;
    /** The last reminder of this due date, in days before it. */
    renewal_reminded_days: number | null;
    /** The first day, in UTC, on which the account no longer works. */
    ends_on: Day | null;
    /** The last reminder of this end date, in days before it. */
    end_reminded_days: number | null;
    /** The last sign-in or unlock. Until there is one, inactivity counts from `created_at`. */
    active_at: Time | null;
    inactivity_warned_at: Time | null;
  };
  subscriptions: { account_id: number; service: Service };
  access_tokens: {
    id: Generated<number>;
    account_id: number;
    kind: TokenKind;
    token_hash: string;
    description: string;
    search_text: string;
    issued_at: Time;
    expires_at: Time;
    last_used_at: Time | null;
    /** Set where Artifactory holds the token. The row is then a record of its scopes, and opens nothing. */
    artifactory_id: string | null;
    maker_id: MakerId;
  };
  api_keys: {
    id: Generated<number>;
    account_id: number;
    maker_id: MakerId;
    name: string;
    key_hash: string;
    is_read_only: 0 | 1;
    created_at: Time;
    expires_at: Time;
    /** When to warn that it will expire. Null once that is done, or where its life is too short. */
    remind_at: Time | null;
    last_used_at: Time | null;
  };
  access_token_scopes: { token_id: number; group_name: string };
  account_roles: { account_id: number; role: SiteRole };
  account_updates: {
    id: Generated<number>;
    account_id: number;
    author: string;
    comment: string;
    account_status: AccountStatus;
    created_at: Time;
  };
  authentication_tokens: {
    account_id: number;
    token_hash: string;
    directory_password: string;
    created_at: Time;
  };
  certificates: { account_id: number; fingerprint: string; details: JsonText };
  securid_credentials: {
    account_id: number;
    pin_hash: string | null;
    sealed_seed: string | null;
    /** The hash of the cookie of the browser that was shown the seed. */
    offered_to: string | null;
    /** The time step of the last code accepted, or 0 for a RADIUS server's. While it is null, enrolment is open. */
    last_step: number | null;
  };
  securid_challenges: {
    secret_hash: string;
    account_id: number;
    state: string;
    round: number;
    expires_at: Time;
  };
  /** Those made by the set-up link or on the command line, who have a token whatever the site's methods. */
  founding_admins: { account_id: number };
  sign_ins: {
    cookie_hash: string;
    account_id: number;
    source: string;
    proved_by: ProvedBy;
    /** When a credential was last shown for it: at its start, or as fresh proof. */
    proved_at: Time;
    created_at: Time;
    last_seen_at: Time;
    expires_at: Time;
  };
  /** Why a sign-in ended, for the browser that still has its cookie. It names no account. */
  sign_in_endings: {
    cookie_hash: string;
    cause: SignInEnding;
    expires_at: Time;
  };
  codes: {
    code_hash: string;
    email_key: string;
    purpose: CodePurpose | null;
    verified_at: Time | null;
    expires_at: Time;
  };
  links: { secret_hash: string; purpose: 'setup' | 'confirm'; request_id: number | null; expires_at: Time };
  requests: {
    id: Generated<number>;
    kind: RequestKind;
    status: RequestStatus;
    subject_key: string;
    claim_key: string | null;
    group_id: string | null;
    account_id: number | null;
    submitter: string | null;
    username: string;
    first_name: string;
    last_name: string;
    email: string;
    search_text: string;
    reason: string;
    payload: JsonText;
    email_confirmed_at: Time | null;
    adjudicator: string | null;
    /** For the charts, once it is approved or denied. `requests/decision-time.ts` says what they hold. */
    decided_week: number | null;
    decision_seconds: number | null;
    /** When the person whom it is about was erased. */
    erased_at: Time | null;
    /** The daily rounds in which its deciders, and the site admins, were last reminded of it. */
    reminded_on: Day | null;
    escalated_on: Day | null;
    created_at: Time;
    updated_at: Time;
  };
  request_updates: {
    id: Generated<number>;
    request_id: number;
    event: HistoryEvent | 'lapse';
    status: RequestStatus;
    author: string;
    /** The username of the admin whose stand-in the author was. */
    stood_in_for: string | null;
    comment: string;
    created_at: Time;
  };
  audit_log: {
    sequence: number;
    recorded_at: Time;
    actor: string | null;
    source: string;
    action: string;
    subject: string | null;
    group_id: string | null;
    details: JsonText;
    hash: string;
  };
  jobs: {
    id: Generated<number>;
    type: string;
    integration: Generated<string>;
    /** `account:<username>`, `group:<id>` or `delivery:<id>`, where the payload names one. */
    subject: string | null;
    /** One of a crowd, which waits while any other job of its integration is due. */
    is_bulk: Generated<0 | 1>;
    is_leased: Generated<0 | 1>;
    /** When its present run of failures began. */
    failing_since: Time | null;
    /** With the site's secret, it gives the code or link that its mail carries. */
    secret_seed: string | null;
    /** When it last failed. */
    tried_at: Time | null;
    payload: JsonText;
    created_at: Time;
    run_at: Time;
    attempts: Generated<number>;
    last_error: string | null;
    failed_at: Time | null;
  };
  leases: { name: string; holder: string; expires_at: Time };
  import_progress: { account_id: number; done: number; total: number; expires_at: Time };
  scheduled_rules: { name: string; run_at: Time };
  throttles: { name: string; hits: number; last_hit_at: Time; expires_at: Time };
  used_challenges: { nonce: string; expires_at: Time };
}

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;

/** The site at one time. What a person holds depends on all three. */
export interface Moment {
  db: Db;
  now: Date;
  site: Configuration;
}
