import type { EndpointName } from '#map/api-map.ts';
import type { RequestKind } from '#model/requests/request-kinds.ts';
import type { Caller } from '#test/support/caller.ts';
import { AUDITOR, HELP_DESK, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addGroup, GROUP_ADMIN } from '#test/support/scenes/groups.ts';
import type { Site, SiteOptions } from '#test/support/site.ts';

/** How each role comes to the site. A role added here is tried against every row. */
export const ROLES = {
  anonymous: (site: Site) => Promise.resolve(site.visitor()),
  member: (site: Site) => signedIn(site, MEMBER),
  async groupAdmin(site: Site) {
    const caller = await signedIn(site, GROUP_ADMIN);
    await addGroup(site, 'their_own', GROUP_ADMIN.username);
    return caller;
  },
  helpDesk: (site: Site) => signedIn(site, HELP_DESK),
  auditor: (site: Site) => signedIn(site, AUDITOR),
  siteAdmin: (site: Site) => signedIn(site, SITE_ADMIN),
};
export type Role = keyof typeof ROLES;

/** The status for each role named, and for all the others. */
type Statuses = Partial<Record<Role, number>> & { others: number };

export const everyone = (status: number): Statuses => ({ others: status });

export const anyoneSignedIn: Statuses = { anonymous: 401, others: 200 };

export function only(...roles: Role[]): Statuses {
  return { anonymous: 401, others: 403, ...Object.fromEntries(roles.map((role) => [role, 200])) };
}

export interface Scene {
  site: Site;
  caller: Caller & { account?: { username: string } };
  /** A username that no one has, and its address. They differ for each role's try. */
  username: string;
  email: string;
}

interface Attempt {
  /** For path, query and body alike. */
  input?: Record<string, unknown>;
  bearer?: string;
  headers?: Record<string, string>;
}

type Settings = Record<string, string>;

export interface AccessRow {
  entry: EndpointName;
  /** For the entries whose path has `:kind`. */
  kind?: RequestKind;
  /** Tells apart the rows of one entry. */
  when?: string;
  /** A function, where they name a file or a server that lasts for the test. */
  settings?: Settings | (() => Settings | Promise<Settings>);
  adapters?: SiteOptions['adapters'];
  /** Runs before each role's try, so that each acts on a subject of its own. */
  arrange?: (scene: Scene) => Attempt | Promise<Attempt>;
  expected: Statuses;
}
