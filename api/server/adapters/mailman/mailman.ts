import * as v from 'valibot';
import {
  collectionOf,
  heldSchema,
  joinRequestSchema,
  type Member,
  MEMBER_FIELDS,
  memberSchema,
  membershipSchema,
} from './answers.ts';
import type { ListServer, PostingRule } from './list-server.ts';
import { Conflict, type MailmanAccess, mailmanRest } from './rest.ts';

const MANAGED_MARK = 'Gatehouse manages this list and its members.';
const ROSTER_PAGE = 200;

// With `defer`, Mailman would hold a member's post that has no subject, and no setting turns that off.
const POSTING: Record<PostingRule, object> = {
  closed: { default_member_action: 'accept', default_nonmember_action: 'reject' },
  open: { default_member_action: 'accept', default_nonmember_action: 'hold' },
  announce: { default_member_action: 'hold', default_nonmember_action: 'reject' },
  stopped: { default_member_action: 'reject', default_nonmember_action: 'reject' },
};

const EVERY_LIST = {
  info: MANAGED_MARK,
  // A hidden group's list must not give the group away, nor any list its mail.
  advertised: false,
  archive_policy: 'private',
  subscription_policy: 'confirm_then_moderate',
  unsubscription_policy: 'confirm',
  send_welcome_message: false,
  send_goodbye_message: false,
  // Each of these would hold an ordinary post from someone whom the operator has set to `defer`.
  administrivia: false,
  max_message_size: 0,
  max_num_recipients: 0,
  require_explicit_destination: false,
};

const listPath = (list: string): string => `/lists/${encodeURIComponent(list)}`;
const dottedId = (list: string): string => list.replace('@', '.');
const deliveryMode = (isDigest: boolean): string => (isDigest ? 'mime_digests' : 'regular');

function present<Answer>(answer: Answer | undefined, what: string): Answer {
  if (answer === undefined) throw new Error(`Mailman does not have ${what}`);
  return answer;
}

/** GNU Mailman 3, through version 3.1 of its REST API. */
export function mailman(access: MailmanAccess): ListServer {
  const { read, write } = mailmanRest(access);

  async function findMembers(filter: Record<string, string>): Promise<Member[]> {
    const query = new URLSearchParams({ ...filter, count: String(ROSTER_PAGE) });
    for (const field of MEMBER_FIELDS) query.append('fields', field);
    const members: Member[] = [];
    for (let page = 1, total = 1; (page - 1) * ROSTER_PAGE < total; page += 1) {
      const found = await read(`/members/find?${query.toString()}&page=${page}`, collectionOf(memberSchema));
      total = present(found, 'a REST API at this address').total_size;
      members.push(...(found?.entries.flat() ?? []));
    }
    return members;
  }

  /** A mail to the list's `-join` address leaves one, and Mailman will not add its sender while it is pending. */
  async function dropJoinRequests(list: string, email: string): Promise<void> {
    const requests = `${listPath(list)}/requests`;
    for (const request of present(await read(requests, collectionOf(joinRequestSchema)), list).entries) {
      if (request.email.toLowerCase() === email)
        await write('POST', `${requests}/${request.token}`, { action: 'discard' });
    }
  }

  return {
    async findList(list) {
      const config = await read(
        `${listPath(list)}/config`,
        v.object({ created_at: v.string(), info: v.string() }),
      );
      return config && { stamp: config.created_at, isManaged: config.info.includes(MANAGED_MARK) };
    },

    async createList(list) {
      const [, mail_host] = list.split('@');
      const hasDomain = async (): Promise<boolean> => !!(await read(`/domains/${mail_host}`, v.object({})));
      if (!(await hasDomain())) {
        await write('POST', '/domains', { mail_host }).catch(async (error: unknown) => {
          // Another list's job may have made it meanwhile.
          if (!(await hasDomain())) throw error;
        });
      }
      present(await write('POST', '/lists', { fqdn_listname: list }), 'a REST API at this address');
    },

    async configure(list, { description, posting_permissions }) {
      const config = { ...EVERY_LIST, ...POSTING[posting_permissions], description };
      present(await write('PATCH', `${listPath(list)}/config`, config), list);
    },

    async deleteList(list) {
      await write('DELETE', listPath(list));
    },

    async roster(list, email) {
      const filter = { list_id: dottedId(list), ...(email !== undefined && { subscriber: email }) };
      // To Mailman, a * in an address is a wildcard.
      const members = (await findMembers(filter)).filter(
        (each) => email === undefined || each.email === email,
      );
      if (members.length === 0) return [];
      // A member's record does not tell whether delivery is disabled, but a search can ask for it.
      const bouncing = await findMembers({ ...filter, role: 'member', delivery_status: 'by_bounces' });
      const bouncingIds = new Set(bouncing.map(({ id }) => id));
      return members.map((member) => ({ ...member, isBouncing: bouncingIds.has(member.id) }));
    },

    async add(list, { role, email, isDigest, isAccepted }) {
      const subscription = {
        list_id: dottedId(list),
        subscriber: email,
        role,
        pre_verified: true,
        pre_confirmed: true,
        pre_approved: true,
        ...(role === 'member' && { delivery_mode: deliveryMode(isDigest) }),
      };
      const made = await write('POST', '/members', subscription).catch(async (error: unknown) => {
        if (!(error instanceof Conflict)) throw error;
        await dropJoinRequests(list, email);
        return write('POST', '/members', subscription);
      });
      const path = present(made, list);
      if (isAccepted) await write('PATCH', path, { moderation_action: 'accept' });
    },

    async update(entry, { isDigest, isAccepted }) {
      await write('PATCH', `/members/${entry.id}`, {
        ...(isDigest !== entry.isDigest && { delivery_mode: deliveryMode(isDigest) }),
        ...(isAccepted !== entry.isAccepted && { moderation_action: isAccepted ? 'accept' : '' }),
      });
    },

    async remove({ id }) {
      await write('DELETE', `/members/${id}`, { pre_confirmed: true, pre_approved: true });
    },

    async forget(email, lists) {
      const address = `/addresses/${encodeURIComponent(email)}`;
      // Mailman keeps an address for whoever has asked to join, so an unknown one has left nothing.
      const memberships = await read(`${address}/memberships`, collectionOf(membershipSchema));
      if (!memberships) return;
      for (const list of lists)
        if (await read(listPath(list), v.object({}))) await dropJoinRequests(list, email);
      const isOurs = ({ list_id }: { list_id: string }): boolean => lists.map(dottedId).includes(list_id);
      for (const { member_id } of memberships.entries.filter(isOurs))
        await write('DELETE', `/members/${member_id}`, { pre_confirmed: true, pre_approved: true });
      if (memberships.entries.some((each) => !isOurs(each) && each.role !== 'nonmember')) return;

      const user = `/users/${encodeURIComponent(email)}`;
      const ofUser = await read(`${user}/addresses`, collectionOf(v.object({})));
      if (ofUser?.total_size === 1) await write('DELETE', user);
      await write('DELETE', address);
    },

    countHeld: async (list) =>
      present(await read(`${listPath(list)}/held/count`, v.object({ count: v.number() })), list).count,

    heldAt: async (list, index) =>
      present(await read(`${listPath(list)}/held?count=1&page=${index + 1}`, collectionOf(heldSchema)), list)
        .entries[0],

    findHeld: (list, number) => read(`${listPath(list)}/held/${number}`, heldSchema),

    decideHeld: async (list, number, action) =>
      (await write('POST', `${listPath(list)}/held/${number}`, { action })) !== undefined,

    async check() {
      const versions = await read('/system/versions', v.object({ mailman_version: v.string() }));
      const { mailman_version } = present(versions, 'a REST API at GATEHOUSE_MAILMAN_URL');
      const section = await read('/system/configuration/mailman', v.object({ sender_headers: v.string() }));
      if (/reply-to/i.test(section?.sender_headers ?? '')) {
        throw new Error(
          'An outsider can post by naming a member in Reply-To. Set "sender_headers: from" under [mailman] in mailman.cfg.',
        );
      }
      return `${mailman_version} answers.`;
    },
  };
}
