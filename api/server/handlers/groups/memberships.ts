import type { membershipsMap } from '#map/memberships.ts';
import { nestedNames } from '#model/groups/group-names.ts';
import type { Membership } from '#model/groups/memberships.ts';
import { readPlace, writePlace } from '#model/list-export.ts';
import { submitMembership } from '#server/approvals/groups/submit-membership.ts';
import { forbidden, invalidInput } from '#server/base/refusal.ts';
import { namedAccount } from '#server/handlers/accounts/named-account.ts';
import { presentAccountSummary } from '#server/handlers/accounts/present-account.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { holds } from '#server/policy/actor.ts';
import { isSelfOrOwner } from '#server/store/access/owners.ts';
import { mapPage } from '#server/store/db/search.ts';
import { type FoundMembership, searchMemberships } from '#server/store/groups/membership-search.ts';
import type { Moment } from '#server/store/tables.ts';
import { permittedGroup } from './permitted-group.ts';

function presentMembership(
  { group, account, role, direct, updated, ends_on }: FoundMembership,
  { site, now }: Moment,
): Membership {
  return {
    id: `${group.id}:${account.username}`,
    user_group: group.id,
    group,
    username: account.username,
    account: presentAccountSummary(account, now),
    role,
    direct,
    nested: nestedNames(direct, site),
    updated,
    ends_on: ends_on ?? undefined,
  };
}

/** One handler for both paths: neither the path nor `updateIntent` has any say in what is granted. */
const submit: Handlers<typeof membershipsMap>['requestMembership'] = ({ input, change: open }) =>
  open(async (change, { actor }) => {
    const username = input.username || actor.username;
    const needs = (await isSelfOrOwner(change, actor, username))
      ? undefined
      : 'ADJUDICATE_MEMBERSHIP_REQUEST';
    const group = await permittedGroup(change, actor, input.user_group, needs);
    const account = await namedAccount(change.db, username);
    return { ...OK, ...(await submitMembership(change, { actor, group, account }, input)) };
  });

export const membershipsHandlers: Handlers<typeof membershipsMap> = {
  async searchMemberships(call) {
    const { db, actor, input } = call;
    const username = input.username || (input.user_group ? undefined : actor.username);
    const maySeePerson =
      username !== undefined &&
      (holds(actor, 'VIEW_ACCOUNT') || (await isSelfOrOwner(call, actor, username)));
    if (!maySeePerson && !input.user_group) throw forbidden();
    if (username !== undefined && input.after !== undefined)
      throw invalidInput({ after: "Only a group's members can be paged with `after`. Use `start_index`." });

    const needs = maySeePerson ? undefined : 'VIEW_MEMBERSHIP';
    const group = input.user_group ? await permittedGroup(call, actor, input.user_group, needs) : undefined;
    const account = username === undefined ? undefined : await namedAccount(db, username);
    const after = readPlace(input.after);
    const requiresDod = group?.memberConstraint === 'DoD';
    const page = await searchMemberships(
      call,
      { accountId: account?.id, groupId: group?.id, requiresDod, after },
      input,
    );
    const last = page.has_more_results && !account ? page.rows.at(-1) : undefined;
    return {
      ...mapPage(page, (found) => presentMembership(found, call)),
      next: last && writePlace(last.place),
    };
  },

  requestMembership: submit,
  updateMembership: submit,
};
