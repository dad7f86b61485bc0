import { connect, isIP } from 'node:net';
import { type ConnectionOptions, connect as connectSecurely } from 'node:tls';
import {
  AndFilter,
  Attribute,
  Change,
  Client,
  type Entry,
  EqualityFilter,
  type Filter,
  ResultCodeError,
  SubstringFilter,
} from 'ldapts';
import { advise } from '#server/adapters/advice.ts';
import { waitAtMost } from '#server/base/wait-at-most.ts';
import { EntryRefused } from './directory.ts';
import { pacing } from './paced-socket.ts';

export interface LdapServer {
  url: string;
  bindDn: string;
  password: string;
  baseDn: string;
  startTls: boolean;
  /** PEM. Without it, Node's own authorities are trusted. */
  authorities: string | undefined;
  timeoutMs: number;
}

export const CODES = {
  sizeLimit: 4,
  noSuchValue: 16,
  againstPolicy: 19,
  valueExists: 20,
  noEntry: 32,
  noAccess: 50,
  wouldBeEmpty: 65,
  entryExists: 68,
};

/** All that a username or a group's name can hold, case aside. None of it needs escaping in a DN. */
const NAME_CHARACTERS = 'abcdefghijklmnopqrstuvwxyz0123456789_.-';

export type Attributes = Record<string, string[]>;
export type Modification = [operation: 'add' | 'delete' | 'replace', type: string, values: string[]];

interface Listing<Kept> {
  naming: string;
  filters: Filter[];
  attributes: string[];
  /** Takes what is wanted of an entry as its page arrives, so that a large directory is never held whole. */
  keep: (entry: Entry) => Kept[];
}

/** For a `catch`: these answers of the directory are expected, and give undefined. */
export function allowing(...codes: number[]): (error: unknown) => undefined {
  return (error) => {
    const cause = error instanceof EntryRefused ? error.cause : undefined;
    if (!(cause instanceof ResultCodeError && codes.includes(cause.code))) throw error;
  };
}

export function valuesOf(entry: Entry, type: string): string[] {
  const values = entry[type] ?? [];
  return Array.isArray(values) ? values.map(String) : [String(values)];
}

/** The library has no time limit for the handshake that follows StartTLS. */
async function within(timeoutMs: number, handshake: Promise<void>): Promise<void> {
  const isDone = handshake.then(() => true);
  if (!(await waitAtMost(timeoutMs, isDone))) throw new Error('The TLS handshake timed out');
}

/** LDAP's operations on one bound connection, with errors that name the entry. */
export class Connection {
  private readonly client: Client;
  private readonly tls: ConnectionOptions;

  constructor(private readonly server: LdapServer) {
    const { url, timeoutMs, authorities } = server;
    const host = new URL(url).hostname.replaceAll(/[[\]]/g, '');
    // Without the host, StartTLS would check the certificate against "localhost".
    this.tls = { host, servername: isIP(host) ? undefined : host, ca: authorities };
    const tlsOptions = url.startsWith('ldaps:') ? this.tls : undefined;
    this.client = new Client({
      url,
      timeout: timeoutMs,
      connectTimeout: timeoutMs,
      tlsOptions,
      createConnection: pacing(connect),
      createSecureConnection: pacing(connectSecurely),
    });
  }

  async bind(): Promise<void> {
    const { startTls, timeoutMs, bindDn, password } = this.server;
    const unreachable = advise(
      'Check that the directory runs at GATEHOUSE_LDAP_URL and, with TLS, that GATEHOUSE_LDAP_CA_FILE holds its authority.',
    );
    if (startTls) await within(timeoutMs, this.client.startTLS({ ...this.tls })).catch(unreachable);
    await this.client.bind(bindDn, password).catch((error: unknown) => {
      if (!(error instanceof ResultCodeError)) return unreachable(error);
      throw new Error(
        `The directory refused the bind (${describe(error)}). Check GATEHOUSE_LDAP_BIND_DN, GATEHOUSE_LDAP_PASSWORD and GATEHOUSE_LDAP_STARTTLS.`,
      );
    });
  }

  async close(): Promise<void> {
    await this.client.unbind().catch(() => undefined);
  }

  async read(dn: string, attributes: string[]): Promise<Entry | undefined> {
    const found = this.ask(dn, () => this.client.search(dn, { scope: 'base', attributes }));
    return (await found.catch(allowing(CODES.noEntry)))?.searchEntries[0];
  }

  /**
   * The entries beneath `dn` whose name starts with `prefix`. OpenLDAP gives an ordinary user 500 at
   * most, even in pages, so a search that finds too many is split by the name's next character.
   */
  async list<Kept>(dn: string, query: Listing<Kept>, prefix = ''): Promise<Kept[]> {
    const { naming: attribute, filters, attributes, keep } = query;
    const search = (...named: Filter[]): Promise<Kept[]> =>
      this.ask(dn, async () => {
        const filter = new AndFilter({ filters: [...filters, ...named] });
        const options = { scope: 'one', filter, attributes, paged: { pageSize: 500 } } as const;
        const kept: Kept[] = [];
        for await (const { searchEntries } of this.client.searchPaginated(dn, options))
          kept.push(...searchEntries.flatMap((entry) => keep(entry)));
        return kept;
      });
    const starting = prefix ? [new SubstringFilter({ attribute, initial: prefix })] : [];
    const all = await search(...starting).catch(allowing(CODES.sizeLimit));
    if (all) return all;

    const parts = prefix ? [await search(new EqualityFilter({ attribute, value: prefix }))] : [];
    for (const next of NAME_CHARACTERS) parts.push(await this.list(dn, query, prefix + next));
    return parts.flat();
  }

  add(dn: string, attributes: Attributes): Promise<void> {
    const filled = Object.entries(attributes).filter(([, values]) => values.length > 0);
    return this.ask(dn, () => this.client.add(dn, Object.fromEntries(filled)));
  }

  modify(dn: string, modifications: Modification[]): Promise<void> {
    const changes = modifications.map(
      ([operation, type, values]) => new Change({ operation, modification: new Attribute({ type, values }) }),
    );
    return this.ask(dn, () => this.client.modify(dn, changes));
  }

  async delete(dn: string): Promise<void> {
    await this.ask(dn, () => this.client.del(dn)).catch(allowing(CODES.noEntry));
  }

  private async ask<Answer>(dn: string, send: () => Promise<Answer>): Promise<Answer> {
    // The library would connect again by itself: anonymously, and without StartTLS.
    if (!this.client.isBound) throw new Error('The connection to the directory was lost.');
    return send().catch((cause: unknown) => {
      if (!(cause instanceof ResultCodeError)) throw cause;
      const advice = cause.code === CODES.noAccess ? ' Give GATEHOUSE_LDAP_BIND_DN write access to it.' : '';
      throw new EntryRefused(`The directory refused ${dn} (${describe(cause)}).${advice}`, { cause });
    });
  }
}

function describe({ name, code, message }: ResultCodeError): string {
  const text = message.replace(/\s*Code: 0x\w+$/, '').trim();
  return `error ${code}, ${text || name.replace(/Error$/, '')}`;
}
