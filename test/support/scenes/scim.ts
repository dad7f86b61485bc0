import { expect } from 'vitest';
import type { SiteRole } from '#model/accounts/permissions.ts';
import type { Caller } from '#test/support/caller.ts';
import { type Site, type SiteOptions, startSite } from '#test/support/site.ts';
import { siteScript } from './api-keys.ts';

export const USER_SCHEMA = 'urn:ietf:params:scim:schemas:core:2.0:User';
export const ENTERPRISE = 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User';
export const GROUP_SCHEMA = 'urn:ietf:params:scim:schemas:core:2.0:Group';

export function scimUser(overrides: Record<string, unknown> = {}) {
  const { userName = 'Noor.Haddad@example.org' } = overrides;
  return {
    schemas: [USER_SCHEMA],
    userName,
    name: { givenName: 'Noor', familyName: 'Haddad' },
    emails: [{ value: userName, type: 'work', primary: true }],
    active: true,
    ...overrides,
  };
}

export const memberList = (...ids: string[]) => ids.map((value) => ({ value }));

/** A provisioning client. Paths are from the base address. */
export class Feed {
  constructor(readonly caller: Caller) {}

  send(method: string, path: string, body?: unknown) {
    const headers = { 'content-type': 'application/scim+json; charset=utf-8' };
    return this.caller.raw({ method, url: `/scim/v2${path}`, headers, body: JSON.stringify(body) });
  }

  async get(path: string, query: Record<string, string> = {}) {
    return this.send('GET', `${path}?${new URLSearchParams(query)}`);
  }

  patch(path: string, ...Operations: object[]) {
    return this.send('PATCH', path, {
      schemas: ['urn:ietf:params:scim:api:messages:2.0:PatchOp'],
      Operations,
    });
  }

  set(path: string, attribute: string, value: unknown) {
    return this.patch(path, { op: 'replace', path: attribute, value });
  }

  async find(collection: string, filter: string) {
    const { status, body, text } = await this.get(collection, { filter });
    if (status !== 200) throw new Error(`The search was refused: ${text}`);
    return body.Resources;
  }

  private async create(collection: string, resource: object) {
    const { status, body, text } = await this.send('POST', collection, resource);
    if (status !== 201) throw new Error(`Nothing was created: ${text}`);
    return { ...body, path: `${collection}/${body.id}` };
  }

  addUser(overrides: Record<string, unknown> = {}) {
    return this.create('/Users', scimUser(overrides));
  }

  addGroup(displayName: string, more: object = {}) {
    return this.create('/Groups', { schemas: [GROUP_SCHEMA], displayName, ...more });
  }

  async user(userName: string) {
    const [user] = await this.find('/Users', `userName eq "${userName}"`);
    return { ...user, path: `/Users/${user.id}` };
  }

  async memberIds(path: string) {
    return (await this.get(path)).body.members.map(({ value }) => value);
  }
}

export async function feedAs(site: Site, role: SiteRole | undefined, read_only = false) {
  const username = `${role ?? 'plain'}-${read_only ? 'reader' : 'feed'}`;
  return new Feed(await siteScript(site, { username, role, read_only }));
}

export async function startWithFeed(options?: SiteOptions) {
  const site = await startSite(options);
  return { site, feed: await feedAs(site, 'site-admin') };
}

export function accountOf(site: Site, { id }: { id: string }) {
  return site.db.selectFrom('accounts').selectAll().where('public_id', '=', id).executeTakeFirstOrThrow();
}

export async function auditedActions(site: Site) {
  return (await site.db.selectFrom('audit_log').select('action').orderBy('sequence').execute()).map(
    ({ action }) => action,
  );
}

/** For `toMatchObject` on an answer. */
export function scimError(status: number, scimType: string | undefined, detail: RegExp) {
  return {
    status,
    body: {
      schemas: ['urn:ietf:params:scim:api:messages:2.0:Error'],
      status: String(status),
      ...(scimType && { scimType }),
      detail: expect.stringMatching(detail),
    },
  };
}
