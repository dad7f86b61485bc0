import { SITE_ROLE_LABELS } from '#model/accounts/permissions.ts';
import type { AccessRow } from '#model/audit/access.ts';
import { dayOf } from '#model/days.ts';
import { serviceLabel } from '#model/services/services.ts';
import type { Subscriptions } from '#model/services/subscriptions.ts';
import type { Reader } from '#server/core/change.ts';
import type { Actor } from '#server/policy/actor.ts';
import { withLastReviews } from '#server/reviews/last-reviewed.ts';
import { subscriptionsOf } from '#server/store/access/services.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { rolesOf } from '#server/store/accounts/roles.ts';
import { recordsAbout } from '#server/store/audit/audit-search.ts';
import { readStandIns, STAND_INS } from '#server/store/groups/stand-ins.ts';
import { liveDirectoryPasswords } from '#server/store/services/directory-passwords.ts';
import { liveKeysOf } from '#server/store/sign-in/api-keys.ts';
import { findApp } from '#server/store/sign-in/factors.ts';
import { passkeysOf } from '#server/store/sign-in/passkeys.ts';
import { webhooksOwnedBy } from '#server/store/webhooks/webhooks.ts';
import { heldInGroups } from './held-in-groups.ts';
import { grantsAmong } from './present-grant.ts';
import type { Reason } from './reason.ts';

async function heldDirectly(
  reader: Reader,
  account: AccountRow,
  subscriptions: Subscriptions,
): Promise<Reason[]> {
  const { db, site } = reader;
  const roles = await recordsAbout(db, account.username, ['role.granted']);
  const subscribed = await recordsAbout(db, account.username, ['subscription.started']);

  const made = await recordsAbout(db, account.username, ['directory-password.made']);
  const madeKeys = await recordsAbout(db, account.username, ['api-key.made']);

  return [
    ...(await liveDirectoryPasswords(reader, account.id)).map(({ id, name, expires_at }): Reason => ({
      id: `password:${id}`,
      kind: 'password',
      name,
      ends_on: dayOf(new Date(expires_at)),
      record: made.find(({ details }) => details.password === id),
    })),
    ...(await liveKeysOf(reader, account.id)).map(({ id, name, expires_at }): Reason => ({
      id: `key:${id}`,
      kind: 'key',
      name,
      ends_on: dayOf(new Date(expires_at)),
      record: madeKeys.find(({ details }) => details.key === id),
    })),
    ...(await rolesOf(db, account.id)).map((role): Reason => ({
      kind: 'role',
      name: SITE_ROLE_LABELS[role],
      record: roles.findLast(({ details }) => details.role === role),
    })),
    ...subscriptions.direct.map((service): Reason => ({
      kind: 'service',
      name: serviceLabel(service, site),
      record: subscribed.findLast(({ details }) => details.service === service),
    })),
  ];
}

async function factorsHeld({ db }: Reader, account: AccountRow): Promise<Reason[]> {
  const passkeys = await passkeysOf(db, account.id);
  const added = passkeys.length > 0 ? await recordsAbout(db, account.username, ['passkey.added']) : [];
  const reasons = passkeys.map(({ id, name }): Reason => ({
    id: `passkey:${id}`,
    kind: 'factor',
    name: `Passkey: ${name}`,
    record: added.find(({ details }) => details.passkey === id),
  }));
  if (!(await findApp(db, account.id))) return reasons;
  const record = (await recordsAbout(db, account.username, ['authenticator-app.added'])).at(-1);
  return [...reasons, { kind: 'factor', name: 'Authenticator app', record }];
}

async function ownedWebhooks({ db }: Reader, account: AccountRow): Promise<Reason[]> {
  const webhooks = await webhooksOwnedBy(db, account.id);
  if (webhooks.length === 0) return [];
  const records = await recordsAbout(db, account.username, ['webhook.added', 'webhook.taken-over']);
  return webhooks.map(({ id, name }) => ({
    id: `webhook:${id}`,
    kind: 'webhook',
    name,
    record: records.findLast(({ details }) => details.webhook === id),
  }));
}

/** A coming one is listed too, as it begins with no further step. */
async function standInsHeld({ db, now }: Reader, account: AccountRow): Promise<Reason[]> {
  const standIns = await readStandIns(db, STAND_INS.ofPerson(account.id, now));
  if (standIns.length === 0) return [];
  const records = await recordsAbout(db, account.username, ['stand-in.named']);
  return standIns.map(({ id, group_id, admin, starts_on, ends_on }) => ({
    id: `stand-in:${id}`,
    kind: 'stand-in',
    name: `Decides the requests of ${group_id} for ${admin.username}, from ${starts_on}`,
    ends_on,
    record: records.find(({ details }) => details.stand_in === id),
  }));
}

const KIND_ORDER: AccessRow['kind'][] = [
  'role',
  'group',
  'stand-in',
  'service',
  'list',
  'service-account',
  'password',
  'key',
  'factor',
  'webhook',
];

/** What is held comes from the tables that decide it, and how it came to be held from the audit log. */
export async function explainAccess(
  reader: Reader,
  viewer: Actor,
  account: AccountRow,
): Promise<AccessRow[]> {
  const subscriptions = await subscriptionsOf(reader, account.id);
  const reasons = [
    ...(await heldDirectly(reader, account, subscriptions)),
    ...(await heldInGroups(reader, account, subscriptions)),
    ...(await standInsHeld(reader, account)),
    ...(await factorsHeld(reader, account)),
    ...(await ownedWebhooks(reader, account)),
  ];
  const grantOf = await grantsAmong(
    reader.db,
    viewer,
    reasons
      .flatMap(({ record, endRecord, steps = [] }) => [
        record,
        endRecord,
        ...steps.map((step) => step.record),
      ])
      .filter((record) => record !== undefined),
  );
  const rows = reasons
    .map(
      ({ id, kind, name, through = null, implies = [], ends_on = null, record, steps = [], endRecord }) => ({
        id: id ?? [kind, name, through].join(':'),
        kind,
        name,
        through,
        implies,
        ends_on,
        ...grantOf(record),
        steps: steps.map((each) => ({ step: each.step, ...grantOf(each.record) })),
        end_set: endRecord ? grantOf(endRecord) : null,
      }),
    )
    .toSorted(
      (left, right) =>
        KIND_ORDER.indexOf(left.kind) - KIND_ORDER.indexOf(right.kind) || left.id.localeCompare(right.id),
    );
  return withLastReviews(reader, account.id, rows);
}
