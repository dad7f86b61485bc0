import { listPermissionGroups } from '#model/mailing-lists.ts';
import type { KindRules } from '#server/approvals/kind.ts';
import { conflict, notFound } from '#server/base/refusal.ts';
import { createList } from '#server/changes/mailing-lists.ts';
import { findAccountByEmail } from '#server/store/accounts.ts';
import { findGroup } from '#server/store/groups.ts';
import { findList } from '#server/store/mailing-lists.ts';

export const newMailingList: KindRules<'mailinglist'> = {
  describe: ({ payload }) => `the new mailing list ${payload.list_id}`,

  searchWords: ({ payload }) => payload.list_id,

  duplicate: { subject: 'A mailing list with this name has already been requested.', field: 'list_name' },

  async check({ db, settings }, { payload: { list_id, user_group, permission_group } }) {
    if (await findList(db, list_id))
      throw conflict(`The mailing list ${list_id} already exists.`, 'list_name');
    // A list there would be sent that person's codes, or the site's own mail.
    const contact = `${settings.CONTACT_EMAIL_USERNAME}@${settings.EMAIL_DOMAIN}`.toLowerCase();
    if (list_id === contact || (await findAccountByEmail(db, list_id)))
      throw conflict(`The address ${list_id} is already in use.`, 'list_name');
    const group = await findGroup(db, user_group);
    if (!group) throw notFound();
    if (!listPermissionGroups(group).includes(permission_group))
      throw conflict(`The permission group ${permission_group} no longer exists.`, 'permission_group');
  },

  async apply(change, { id, payload: { list_id, ...details } }) {
    await createList(change, list_id, details, id);
    return undefined;
  },
};
