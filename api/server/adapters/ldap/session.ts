import { type Entry, EqualityFilter } from 'ldapts';
import { messageOf } from '#server/adapters/advice.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { inPacedBatches } from '#server/base/batches.ts';
import {
  allowing,
  type Attributes,
  CODES,
  type Connection,
  type Modification,
  valuesOf,
} from './connection.ts';
import {
  digestOf,
  PERSON,
  type DirectorySession,
  FOREIGN,
  type Found,
  type GroupEdit,
  type GroupEntry,
  PasswordsRefused,
  type PersonEntry,
} from './directory.ts';

/** Both inetOrgPerson and groupOfNames allow it, so the directory needs no schema of ours. */
const MARK = 'businessCategory';
/** The directory updates each member's `memberOf` meanwhile, and a lock's write to the group waits. */
const MEMBERS_PER_MODIFY = 500;
const NAME = /^[\w.-]+$/;

/** The DNs of the two units, as the directory spells them. */
export interface Units {
  people: string;
  groups: string;
}

function dnOf(naming: 'uid' | 'cn', name: string, unit: string): string {
  if (!NAME.test(name)) throw new PermanentFailure(`"${name}" cannot name an entry.`);
  return `${naming}=${name},${unit}`;
}

function nameIn(dn: string, naming: 'uid' | 'cn', unit: string): string | undefined {
  const lower = dn.toLowerCase();
  const name = lower.slice(naming.length + 1, lower.indexOf(','));
  return NAME.test(name) && lower === `${naming}=${name},${unit.toLowerCase()}` ? name : undefined;
}

/** A password that someone else has added counts as a difference too. */
function personIn(entry: Entry): PersonEntry {
  return Object.fromEntries(
    PERSON.map((type) => [type, valuesOf(entry, type).toSorted().join('\n')]),
  ) as PersonEntry;
}

const asValues = (text: string | undefined): string[] => (text ? [text] : []);
const linesOf = (text: string): string[] => text.split('\n').flatMap(asValues);

export class LdapSession implements DirectorySession {
  /** A groupOfNames cannot be empty, so each has this member, which names no entry. */
  private readonly placeholder: string;
  private readonly marked: EqualityFilter;

  constructor(
    private readonly connection: Connection,
    private readonly units: Units,
    private readonly mark: string,
  ) {
    this.placeholder = dnOf('cn', 'placeholder', units.groups);
    this.marked = new EqualityFilter({ attribute: MARK, value: mark });
  }

  async readPerson(username: string): Promise<Found<PersonEntry>> {
    const entry = await this.read(this.personDn(username), [...PERSON]);
    return typeof entry === 'object' ? personIn(entry) : entry;
  }

  async listPeople(): Promise<Map<string, string>> {
    const keep = (entry: Entry): [string, string][] => {
      const username = nameIn(entry.dn, 'uid', this.units.people);
      return username ? [[username, digestOf(personIn(entry))]] : [];
    };
    const query = { naming: 'uid', filters: [this.marked], attributes: [...PERSON], keep };
    return new Map(await this.connection.list(this.units.people, query));
  }

  async hasMemberOf(username: string): Promise<boolean> {
    const entry = await this.connection.read(this.personDn(username), ['memberOf']);
    return entry !== undefined && valuesOf(entry, 'memberOf').length > 0;
  }

  async writePerson(username: string, person: PersonEntry | undefined): Promise<void> {
    if (!person) return this.deleteOwn(this.personDn(username));
    const attributes = Object.fromEntries(PERSON.map((type) => [type, linesOf(person[type])]));
    await this.putPerson(username, attributes).catch((refusal: unknown) => {
      allowing(CODES.againstPolicy)(refusal);
      return this.putUnderPolicy(username, attributes, messageOf(refusal));
    });
  }

  async readGroup(name: string): Promise<Found<GroupEntry>> {
    const entry = await this.read(this.groupDn(name), ['description', 'member']);
    if (typeof entry !== 'object') return entry;
    const placeholder = this.placeholder.toLowerCase();
    const members: string[] = [];
    for await (const batch of inPacedBatches(valuesOf(entry, 'member'))) {
      const real = batch.filter((dn) => dn.toLowerCase() !== placeholder);
      members.push(...real.map((dn) => nameIn(dn, 'uid', this.units.people) ?? dn));
    }
    return { description: valuesOf(entry, 'description').join('\n'), members };
  }

  listGroups({ prefix, member }: { prefix?: string; member?: string }): Promise<string[]> {
    const having = member ? [new EqualityFilter({ attribute: 'member', value: this.personDn(member) })] : [];
    const keep = ({ dn }: Entry): string[] => asValues(nameIn(dn, 'cn', this.units.groups));
    const query = { naming: 'cn', filters: [this.marked, ...having], attributes: ['cn'], keep };
    return this.connection.list(this.units.groups, query, prefix);
  }

  async editGroup(name: string, { description, add = [], remove = [] }: GroupEdit): Promise<void> {
    const dn = this.groupDn(name);
    const first = add.slice(0, MEMBERS_PER_MODIFY);
    const isNew = await this.createIfMissing(dn, {
      objectClass: ['groupOfNames'],
      cn: [name],
      description: asValues(description),
      member: [this.placeholder, ...first.map((username) => this.personDn(username))],
    });
    if (isNew) return this.changeMembers(dn, 'add', add.slice(first.length));
    await this.changeMembers(dn, 'delete', remove);
    await this.changeMembers(dn, 'add', add);
    if (description !== undefined)
      await this.connection.modify(dn, [['replace', 'description', asValues(description)]]);
  }

  deleteGroup(name: string): Promise<void> {
    return this.deleteOwn(this.groupDn(name));
  }

  private async putPerson(username: string, attributes: Attributes): Promise<void> {
    const dn = this.personDn(username);
    if (await this.createIfMissing(dn, { objectClass: ['inetOrgPerson'], uid: [username], ...attributes }))
      return;
    await this.connection.modify(
      dn,
      Object.entries(attributes).map((attribute) => ['replace', ...attribute]),
    );
  }

  /**
   * OpenLDAP's ppolicy overlay refuses a second password, and may refuse the present one being set again.
   * Neither may keep a revoked password in the entry, or hold up the rest of it.
   */
  private async putUnderPolicy(username: string, attributes: Attributes, refusal: string): Promise<void> {
    const { userPassword: wanted = [], ...details } = attributes;
    const entry = await this.readPerson(username);
    const held = typeof entry === 'object' ? linesOf(entry.userPassword) : [];
    if (held.length > 0 && held.every((password) => wanted.includes(password))) {
      await this.putPerson(username, details);
      if (held.length === wanted.length) return;
    } else {
      // In two writes, as the policy may refuse the new password too.
      await this.putPerson(username, { ...details, userPassword: [] });
      await this.putPerson(username, { userPassword: wanted.slice(0, 1) });
      if (wanted.length === 1) return;
    }
    throw new PasswordsRefused(`${refusal} The entry is up to date, but not all of its passwords bind.`);
  }

  private async changeMembers(dn: string, operation: 'add' | 'delete', members: string[]): Promise<void> {
    const send = (batch: string[]): Promise<true | undefined> => {
      const values = batch.map((member) => (NAME.test(member) ? this.personDn(member) : member));
      const modification: Modification = [operation, 'member', values];
      return this.connection
        .modify(dn, [modification])
        .catch(async (error: unknown) => {
          allowing(CODES.wouldBeEmpty)(error);
          // Someone has taken the placeholder out.
          await this.connection.modify(dn, [['add', 'member', [this.placeholder]], modification]);
        })
        .then(() => true, allowing(CODES.valueExists, CODES.noSuchValue));
    };
    // A modify fails whole if another job got to one of its values first, so then each half is tried.
    const sendInParts = async (batch: string[]): Promise<void> => {
      if ((batch.length <= MEMBERS_PER_MODIFY && (await send(batch))) || batch.length === 1) return;
      const half = Math.ceil(batch.length / 2);
      await sendInParts(batch.slice(0, half));
      await sendInParts(batch.slice(half));
    };
    if (members.length > 0) await sendInParts(members);
  }

  private async read(dn: string, attributes: string[]): Promise<Found<Entry>> {
    const entry = await this.connection.read(dn, [MARK, ...attributes]);
    return entry && (valuesOf(entry, MARK).includes(this.mark) ? entry : FOREIGN);
  }

  /** Every write starts here, so none reaches an entry that lacks the mark. */
  private async existsAsOwn(dn: string): Promise<boolean> {
    const entry = await this.read(dn, []);
    if (entry !== FOREIGN) return entry !== undefined;
    throw new PermanentFailure(
      `${dn} is not Gatehouse's, and was left alone. Remove it, or hand it over by adding "${MARK}: ${this.mark}".`,
    );
  }

  private async createIfMissing(dn: string, attributes: Record<string, string[]>): Promise<boolean> {
    if (await this.existsAsOwn(dn)) return false;
    const adding = this.connection.add(dn, { ...attributes, [MARK]: [this.mark] });
    if (await adding.then(() => true, allowing(CODES.entryExists))) return true;
    if (await this.existsAsOwn(dn)) return false;
    throw new Error(`${dn} exists but cannot be read. Give GATEHOUSE_LDAP_BIND_DN read access to it.`);
  }

  private async deleteOwn(dn: string): Promise<void> {
    if (await this.existsAsOwn(dn)) await this.connection.delete(dn);
  }

  private personDn(username: string): string {
    return dnOf('uid', username, this.units.people);
  }

  private groupDn(name: string): string {
    return dnOf('cn', name, this.units.groups);
  }
}
