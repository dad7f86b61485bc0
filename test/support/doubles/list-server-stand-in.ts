import { randomUUID } from 'node:crypto';
import type { HeldPost, ListServer, PostingRule, RosterEntry } from '#server/adapters/mailman/list-server.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';

interface List {
  stamp: string;
  mode?: PostingRule;
  roster: RosterEntry[];
  held: HeldPost[];
}

/** Mailman in memory, for the tests that need only Node. It passes the contract that the real one does. */
export function listServerStandIn() {
  const lists = new Map<string, List>();
  const decided: { subject: string; action: string }[] = [];
  /** `beforeCall` can throw, to stage an outage, or wait, to stage a race. */
  const staging: { beforeCall?: (name: string) => unknown } = {};

  function named(name: string) {
    const list = lists.get(name);
    if (!list) throw new Error(`Mailman does not have ${name}`);
    return list;
  }

  function call<Parameters extends unknown[], Result>(name: string, work: (...given: Parameters) => Result) {
    return async (...given: Parameters) => {
      await staging.beforeCall?.(name);
      return structuredClone(work(...given));
    };
  }

  const server: ListServer = {
    findList: call('findList', (name) => {
      const list = lists.get(name);
      return list && { stamp: list.stamp, isManaged: list.mode !== undefined };
    }),
    createList: call('createList', (name) => {
      if (lists.has(name)) throw new PermanentFailure('Mailing list exists');
      lists.set(name, { stamp: randomUUID(), roster: [], held: [] });
    }),
    configure: call('configure', (name, details) => void (named(name).mode = details.posting_permissions)),
    deleteList: call('deleteList', (name) => void lists.delete(name)),
    roster: call('roster', (name, email) =>
      (lists.get(name)?.roster ?? []).filter((entry) => email === undefined || entry.email === email),
    ),
    add: call('add', (name, { role, email, isDigest, isAccepted }) => {
      const { roster } = named(name);
      if (email === name) throw new PermanentFailure(`Invalid email address ${email}`);
      if (roster.some((entry) => entry.role === role && entry.email === email))
        throw new Error('Already subscribed');
      roster.push({ id: randomUUID(), role, email, isDigest, isAccepted, isBouncing: false });
    }),
    update: call('update', ({ id }, { isDigest, isAccepted }) => {
      const entry = [...lists.values()].flatMap(({ roster }) => roster).find((each) => each.id === id);
      if (entry) Object.assign(entry, { isDigest, isAccepted });
    }),
    remove: call('remove', ({ id }) => {
      for (const list of lists.values()) list.roster = list.roster.filter((entry) => entry.id !== id);
    }),
    forget: call('forget', (email, names) => {
      for (const list of names.flatMap((name) => lists.get(name) ?? []))
        list.roster = list.roster.filter((entry) => entry.email !== email);
    }),
    countHeld: call('countHeld', (name) => named(name).held.length),
    heldAt: call('heldAt', (name, index) => named(name).held.at(index)),
    findHeld: call('findHeld', (name, number) =>
      lists.get(name)?.held.find((each) => each.number === number),
    ),
    decideHeld: call('decideHeld', (name, number, action) => {
      const held = lists.get(name)?.held ?? [];
      const index = held.findIndex((each) => each.number === number);
      if (index >= 0) decided.push({ subject: held.splice(index, 1)[0].subject, action });
      return index >= 0;
    }),
    check: call('check', () => 'GNU Mailman 3 (a stand-in) answers.'),
  };

  /** Holds the post if Mailman would. What else becomes of a post is for the real one to show. */
  function post(sender: string, name: string, raw: string | Buffer) {
    const { mode, roster, held } = named(name);
    const as = (role: string) => roster.find((entry) => entry.role === role && entry.email === sender);
    const member = as('member');
    if (!member && !as('nonmember'))
      roster.push({
        id: randomUUID(),
        role: 'nonmember',
        email: sender,
        isDigest: false,
        isAccepted: false,
        isBouncing: false,
      });
    if (mode !== (member ? 'announce' : 'open') || (member ?? as('nonmember'))?.isAccepted) return;
    const source = raw.toString();
    const header = (field: string) => new RegExp(`^${field}: (.*)$`, 'm').exec(source)?.[1];
    held.push({
      number:
        Math.max(0, ...[...lists.values()].flatMap((list) => list.held.map(({ number }) => number))) + 1,
      messageId: header('Message-ID') ?? `<${randomUUID()}@lists.test>`,
      sender,
      subject: header('Subject') ?? '(no subject)',
      reason: member ? 'The message comes from a moderated member' : 'The message is not from a list member',
      heldAt: new Date().toISOString(),
      bytes: Buffer.byteLength(raw),
      source,
    });
  }

  function bounce({ id }: RosterEntry) {
    for (const entry of [...lists.values()].flatMap(({ roster }) => roster))
      if (entry.id === id) entry.isBouncing = true;
  }

  return {
    server,
    post,
    bounce,
    deleteList: (name: string) => void lists.delete(name),
    lists,
    decided,
    staging,
  };
}
