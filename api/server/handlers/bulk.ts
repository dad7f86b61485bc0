import * as v from 'valibot';
import type { bulkMap } from '#map/bulk.ts';
import { groupName } from '#model/groups/group-names.ts';
import { pastedAccounts } from '#model/pasted-people.ts';
import { commentField } from '#model/requests/requests.ts';
import { decideRequest } from '#server/approvals/engine/decide-request.ts';
import { makesGroupAdmin } from '#server/approvals/engine/stand-in-limits.ts';
import { submitMembership } from '#server/approvals/groups/submit-membership.ts';
import { wantedEnd } from '#server/approvals/groups/wanted-end.ts';
import { conflict, forbidden, parseOrRefuse } from '#server/base/refusal.ts';
import { groupsDecidedBy, mayAdjudicate } from '#server/policy/requests.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { directNamesOf } from '#server/store/access/groups.ts';
import { findAccountNamed } from '#server/store/accounts/accounts.ts';
import { findRequest } from '#server/store/requests/requests.ts';
import { permittedGroup } from './groups/permitted-group.ts';
import type { Handlers } from './handler.ts';
import { permittedRequest } from './requests/requests.ts';
import { runEach } from './run-each.ts';

export const bulkHandlers: Handlers<typeof bulkMap> = {
  async decideRequests(call) {
    const { kind, action, requests } = call.input;
    const scopes = [null, ...groupsDecidedBy(call.actor)];
    if (!scopes.some((group_id) => mayAdjudicate(call.actor, { kind, group_id }))) throw forbidden();
    const { comment } = parseOrRefuse(v.object({ comment: commentField(kind, action) }), call.input);
    // Before the first decision, as the client sends the whole call again once it has the proof.
    for (const { id } of action === 'approve' ? requests : []) {
      const request = await findRequest(call.db, kind, id);
      if (request && mayAdjudicate(call.actor, request) && makesGroupAdmin(request))
        await call.requireFreshProof();
    }
    return runEach(
      call,
      requests.map(({ id, expected_status: expectedStatus }) => ({
        item: String(id),
        async work(change, { actor }) {
          const request = await permittedRequest({ db: change.db, actor }, { kind, id }, mayAdjudicate);
          await decideRequest(change, actor, request, { action, comment, expectedStatus });
        },
      })),
    );
  },

  async addMembers(call) {
    const { id, people, role, ends_on } = call.input;
    const needs = 'ADJUDICATE_MEMBERSHIP_REQUEST';
    // A date that no one could be given is one mistake, and not one for each person.
    wantedEnd(await permittedGroup(call, call.actor, id, needs), ends_on, call.clock());
    return runEach(
      call,
      pastedAccounts(people).map((item) => ({
        item,
        async work(change, { actor }) {
          const group = await permittedGroup(change, actor, id, needs);
          const account = await findAccountNamed(change.db, item);
          // As in a group admin's search, other accounts do not show.
          if (!account || statusAt(account, change.now) !== 'active')
            throw conflict('No active account has this username or address.');
          if ((await directNamesOf(change, account.id, group.id)).length > 0) {
            throw conflict(`${account.username} is already a member, and was left as they are.`);
          }
          const join = [groupName(group.id, role)];
          await submitMembership(
            change,
            { actor, group, account },
            { user_group: group.id, join, leave: [], ends_on, reason: 'group-admin add' },
          );
        },
      })),
    );
  },
};
