import type { GroupDetails } from '#model/groups/groups.ts';
import type { ListDetails } from '#model/lists/mailing-lists.ts';
import { createList } from '#server/changes/lists/mailing-lists.ts';
import { runChange } from '#server/core/change.ts';
import { listServerStandIn } from '#test/support/doubles/list-server-stand-in.ts';
import type { Site, SiteOptions } from '#test/support/site.ts';
import { addMember, startWithGroup } from './groups.ts';
import { message } from './posts.ts';

export const LIST = 'radar-news@example.org';
export const LIST_PATH = `/mailinglists/${LIST}`;
export const OUTSIDER = 'olga@elsewhere.test';

export function listRequest(overrides: Record<string, unknown> = {}) {
  return {
    user_group: 'radar',
    list_id: LIST,
    permission_group: 'radar-team',
    description: 'News of the radar.',
    posting_permissions: 'closed',
    automatic_subscription: 'true',
    reason: 'To keep in touch.',
    ...overrides,
  };
}

/** Makes a list directly, in the group that its address starts with. */
export function addList(site: Site, id: string, details: Partial<ListDetails> = {}) {
  const [user_group] = id.split('-');
  const list: ListDetails = {
    user_group,
    permission_group: `${user_group}-team`,
    description: `All about ${id}.`,
    posting_permissions: 'open',
    automatic_subscription: true,
    ...details,
  };
  return runChange(site.core, { actor: null, source: 'test' }, (change) => createList(change, id, list, 0));
}

/** The options of a site whose list server is this stand-in. The address is never called. */
export function connectedTo(
  mailman = listServerStandIn(),
  settings: Record<string, string> = {},
): SiteOptions {
  return {
    settings: { MAILMAN_URL: 'http://mailman.test', MAILMAN_PASSWORD: 'unused', ...settings },
    adapters: { listServer: mailman.server },
  };
}

interface Posted {
  from?: string;
  headers?: object;
  body?: string | Buffer;
}

/** The group `radar` with its admin gus, mia in its team, and an open, opt-out list that has reached Mailman. */
export async function startWithList(details: Partial<ListDetails> = {}, group: Partial<GroupDetails> = {}) {
  const mailman = listServerStandIn();
  const { site, gus, mia } = await startWithGroup(group, connectedTo(mailman));
  await addMember(site, 'radar', 'mia', 'team');
  await addList(site, LIST, details);
  await site.worker.catchUp();

  /** Once the jobs have run: the list's entries in this role, as `address`, `address digest` or `address accepted`. */
  async function seats(role = 'member') {
    await site.worker.catchUp();
    return (mailman.lists.get(LIST)?.roster ?? [])
      .filter((entry) => entry.role === role)
      .map(
        ({ email, isDigest, isAccepted }) =>
          `${email}${isDigest ? ' digest' : ''}${isAccepted ? ' accepted' : ''}`,
      )
      .toSorted();
  }

  function post(Subject: string, { from = OUTSIDER, headers, body }: Posted = {}) {
    mailman.post(from, LIST, message({ From: from, To: LIST, Subject, ...headers }, body));
  }

  function takeDown() {
    mailman.staging.beforeCall = () => Promise.reject(new Error('Mailman could not be reached'));
    return () => {
      mailman.staging.beforeCall = undefined;
      site.clock.advance({ minutes: 1 });
    };
  }

  return { site, gus, mia, mailman, seats, post, takeDown };
}
