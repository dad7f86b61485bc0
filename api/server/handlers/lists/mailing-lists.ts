import type { mailingListsMap } from '#map/mailing-lists.ts';
import { emailKey, fullName } from '#model/accounts/person-fields.ts';
import { groupName } from '#model/groups/group-names.ts';
import {
  listAddress,
  listNameIn,
  listPermissionGroups,
  type ListPreview,
  type ListSettings,
  type MailingList,
  settingsOf,
} from '#model/lists/mailing-lists.ts';
import type { Page } from '#model/paging.ts';
import type { Adapters } from '#server/adapters/adapters.ts';
import { fileRequest } from '#server/approvals/engine/file-request.ts';
import { subjectFields } from '#server/approvals/engine/subject.ts';
import { mergeEdit } from '#server/base/merge-edit.ts';
import { forbidden, invalidInput } from '#server/base/refusal.ts';
import { chooseSubscription, retireList, updateList } from '#server/changes/lists/mailing-lists.ts';
import { permittedGroup } from '#server/handlers/groups/permitted-group.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { inSteps } from '#server/handlers/in-steps.ts';
import type { Actor } from '#server/policy/actor.ts';
import { moderates, seesMembersOf } from '#server/policy/mailing-lists.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import {
  eligibleFor,
  onListOnlyUnder,
  pageOfEligible,
  type RosterRule,
  standingIn,
} from '#server/store/access/lists.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { mapPage } from '#server/store/db/search.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import { pageOfLists, type StoredList } from '#server/store/lists/mailing-lists.ts';
import type { Moment } from '#server/store/tables.ts';
import { permittedList } from './permitted-list.ts';

interface Viewing extends Moment {
  actor: Actor;
  adapters: Adapters;
}

async function presentLists(call: Viewing, lists: StoredList[]): Promise<MailingList[]> {
  const { actor, adapters } = call;
  const standing = await standingIn(
    call,
    actor.id,
    lists.map(({ id }) => id),
  );
  return lists.map((list) => {
    const own = standing.find(({ list_id }) => list_id === list.id);
    return {
      ...list,
      has_list_server: adapters.listServer !== undefined,
      is_eligible: own !== undefined,
      is_subscribed: own?.is_subscribed === 1,
      is_regular_subscription: own?.is_digest !== 1,
      is_moderator: moderates(actor, list),
    };
  });
}

async function presentPage(call: Viewing, page: Page<StoredList>): Promise<Page<MailingList>> {
  return { ...page, rows: await presentLists(call, page.rows) };
}

function permissionGroupNamed(group: StoredGroup, asked: string): string {
  const name = listPermissionGroups(group).find((each) => each.toLowerCase() === asked.toLowerCase());
  if (name) return name;
  throw invalidInput({
    permission_group: `Must be ${group.id}-team, ${group.id}-admin or one of the group's additional permission groups`,
  });
}

/** The list's settings, with those that were sent in their place. */
async function settingsAskedFor(
  moment: Moment,
  actor: Actor,
  list: StoredList,
  asked: Partial<ListSettings>,
): Promise<ListSettings> {
  const group = await permittedGroup(moment, actor, list.user_group);
  return {
    description: asked.description ?? list.description,
    permission_group: permissionGroupNamed(group, asked.permission_group ?? list.permission_group),
    posting_permissions: asked.posting_permissions ?? list.posting_permissions,
    automatic_subscription: asked.automatic_subscription ?? list.automatic_subscription,
  };
}

const MOST_NAMED = 50;

async function namedInPreview(
  moment: Moment,
  listId: string,
  rules: [RosterRule, RosterRule?],
): Promise<ListPreview['joining']> {
  const { total, rows } = await onListOnlyUnder(moment, listId, rules, MOST_NAMED);
  return {
    total,
    rows: rows.map((member) => ({ user_email: member.email, user_full_name: fullName(member) })),
  };
}

export const mailingListsHandlers: Handlers<typeof mailingListsMap> = {
  listMailingLists: async (call) =>
    presentPage(call, await pageOfLists(call, { accountId: call.actor.id }, call.input)),

  async listGroupMailingLists(call) {
    const group = await permittedGroup(call, call.actor, call.input.id, 'VIEW_MEMBERSHIP');
    return presentPage(call, await pageOfLists(call, { groupId: group.id }, call.input));
  },

  async getMailingList(call) {
    const [list] = await presentLists(call, [await permittedList(call, call.actor, call.input.id)]);
    if (!list || !(list.is_eligible || seesMembersOf(call.actor, list))) throw forbidden();
    return list;
  },

  requestMailingList: ({ input, site: { email_domain }, change: open }) =>
    open(async (change, { actor }) => {
      const group = await permittedGroup(change, actor, input.user_group, 'SUBMIT_MAILING_LIST_REQUEST');
      const permission_group = permissionGroupNamed(
        group,
        input.permission_group ?? groupName(group.id, 'team'),
      );
      const list_id = listAddress(group.id, listNameIn(input, email_domain), email_domain);
      const { description, posting_permissions, automatic_subscription, reason } = input;
      await fileRequest(change, {
        ...subjectFields(await accountById(change.db, actor.id)),
        kind: 'mailinglist',
        subject_key: list_id,
        claim_key: null,
        // Staff decide it, not the group's admins.
        group_id: null,
        reason,
        payload: {
          list_id,
          user_group: group.id,
          permission_group,
          description,
          posting_permissions,
          automatic_subscription,
        },
      });
      return OK;
    }),

  setListSubscription: ({ input, change: open }) =>
    open(async (change, { actor }) => {
      const list = await permittedList(change, actor, input.id);
      const ownAddress = (await accountById(change.db, actor.id)).email_key;
      const address = input.user_email === undefined ? ownAddress : emailKey(input.user_email);
      if (address !== ownAddress && !moderates(actor, list)) throw forbidden();
      const [member] = await eligibleFor(change, list.id, [address]);
      if (!member) {
        const problem = `Only those who hold ${list.permission_group} can be on this list.`;
        throw address === ownAddress ? forbidden(problem) : invalidInput({ user_email: problem });
      }
      const isRegular = input.is_regular_subscription;
      await chooseSubscription(change, list, member, {
        isSubscribed: input.is_subscribed,
        isDigest: isRegular === undefined ? member.is_digest === 1 : !isRegular,
      });
      return OK;
    }),

  async previewListUpdate(call) {
    const list = await permittedList(call, call.actor, call.input.id, moderates);
    const after = await settingsAskedFor(call, call.actor, list, call.input);
    return {
      joining: await namedInPreview(call, list.id, [after, list]),
      leaving: await namedInPreview(call, list.id, [list, after]),
    };
  },

  updateMailingList: ({ input, change: open }) =>
    open(async (change, { actor }) => {
      const list = await permittedList(change, actor, input.id, moderates);
      const asked = await settingsAskedFor(change, actor, list, input);
      await updateList(change, list, mergeEdit(settingsOf(list), input.expected, asked));
      return OK;
    }),

  async previewListRetirement(call) {
    const list = await permittedList(call, call.actor, call.input.id, moderates);
    return { joining: { total: 0, rows: [] }, leaving: await namedInPreview(call, list.id, [list]) };
  },

  async retireMailingList(call) {
    const { id, comment } = call.input;
    await inSteps(call, async (change, { actor }) =>
      retireList(change, await permittedList(change, actor, id, moderates), comment),
    );
    return OK;
  },

  async listEligibleMembers(call) {
    const { actor, input } = call;
    const list = await permittedList(call, actor, input.id, seesMembersOf);
    return mapPage(await pageOfEligible(call, list.id, input), (member) => ({
      id: member.account_id,
      list_id: list.id,
      user_email: member.email,
      user_full_name: fullName(member),
      is_subscribed: member.is_subscribed === 1,
      is_paused: statusAt(member, call.now) !== 'active',
    }));
  },
};
