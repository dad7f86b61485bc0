import { contactEmail } from '#model/configuration.ts';
import { dayOf } from '#model/days.ts';
import { listPermissionGroups } from '#model/lists/mailing-lists.ts';
import { WARNING_MARK } from '#model/requests/requests.ts';
import { refuseFormerAdmin } from '#server/approvals/engine/group-requester.ts';
import type { KindRules } from '#server/approvals/engine/kind.ts';
import { conflict } from '#server/base/refusal.ts';
import { createList } from '#server/changes/lists/mailing-lists.ts';
import { groupById } from '#server/store/groups/groups.ts';
import { findRetiredList } from '#server/store/lists/retired-lists.ts';
import { claimantsOfAddress } from '#server/store/site/claims.ts';

export const newMailingList: KindRules<'mailinglist'> = {
  describe: ({ payload }) => `the new mailing list ${payload.list_id}`,

  searchWords: ({ payload }) => payload.list_id,

  duplicate: { subject: 'A mailing list with this name has already been requested.', field: 'list_name' },

  async warnings({ db }, { payload }) {
    const retired = await findRetiredList(db, payload.list_id);
    if (!retired) return [];
    return [
      `${WARNING_MARK} The group retired a list with this address on ${dayOf(new Date(retired.retired_at))}. If an archiver kept its posts, the new list's members can read them until they are deleted there.`,
    ];
  },

  async check(change, request) {
    const { db, settings, site } = change;
    const { list_id, user_group, permission_group } = request.payload;
    const claimants = await claimantsOfAddress(db, list_id);
    if (claimants.includes('list'))
      throw conflict(`The mailing list ${list_id} already exists.`, 'list_name');
    // A list there would be sent that person's codes, or the site's own mail.
    const isSitesOwn = [contactEmail(site), settings.MAIL_FROM].some((own) => own?.toLowerCase() === list_id);
    // An address begins with its group's id, so a retired list's can only have been this group's.
    if (isSitesOwn || claimants.some((by) => by !== 'retired-list'))
      throw conflict(`The address ${list_id} is already in use.`, 'list_name');
    const group = await groupById(db, user_group);
    if (!listPermissionGroups(group).includes(permission_group))
      throw conflict(`The permission group ${permission_group} no longer exists.`, 'permission_group');
    await refuseFormerAdmin(change, request, 'SUBMIT_MAILING_LIST_REQUEST');
  },

  async apply(change, { id, payload: { list_id, ...details } }) {
    await createList(change, list_id, details, id);
    return undefined;
  },
};
