import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { scriptWith } from '#test/support/scenes/api-keys.ts';
import {
  auditedActions,
  ENTERPRISE,
  Feed,
  feedAs,
  memberList,
  scimError,
  scimUser,
  startWithFeed,
  USER_SCHEMA,
} from '#test/support/scenes/scim.ts';

describe('who may call', () => {
  test('without a good key it is 401, and a cookie is no key', async () => {
    const { site } = await startWithFeed();
    for (const caller of [site.visitor(), await signedIn(site, SITE_ADMIN), scriptWith(site, 'wrong')]) {
      expect(await new Feed(caller).get('/Users')).toMatchObject({
        ...scimError(401, undefined, /API key/),
        headers: { 'www-authenticate': 'Bearer' },
      });
    }
  });

  const READS = ['read a user', 'list users', 'search', 'read a group', 'discover'];
  const UPKEEP = ['correct a name', 'lock', 'unlock', 'delete a user'];
  const THE_REST = [
    'create a user',
    'replace a user',
    'create a group',
    'add a member',
    'replace a group',
    'delete a group',
  ];

  test.for([
    { role: undefined, readOnly: false, allowed: [] },
    { role: 'auditor', readOnly: false, allowed: READS },
    { role: 'site-admin', readOnly: true, allowed: READS },
    { role: 'help-desk', readOnly: false, allowed: [...READS, ...UPKEEP] },
    { role: 'site-admin', readOnly: false, allowed: [...READS, ...UPKEEP, ...THE_REST] },
  ] as const)(
    'the key of $role (read-only: $readOnly) does what the manual says',
    async ({ role, readOnly, allowed }) => {
      const { site, feed: owner } = await startWithFeed();
      const [user, group] = [await owner.addUser(), await owner.addGroup('Radar')];
      const feed = role === 'site-admin' && !readOnly ? owner : await feedAs(site, role, readOnly);
      const calls = {
        'read a user': () => feed.get(user.path),
        'list users': () => feed.get('/Users'),
        search: () => feed.send('POST', '/Groups/.search', {}),
        'read a group': () => feed.get(group.path),
        discover: () => feed.get('/ServiceProviderConfig'),
        'correct a name': () => feed.set(user.path, 'name.givenName', 'Nora'),
        lock: () => feed.set(user.path, 'active', false),
        unlock: () => feed.set(user.path, 'active', true),
        'create a user': () => feed.send('POST', '/Users', scimUser({ userName: 'omar@example.org' })),
        'replace a user': () => feed.send('PUT', user.path, scimUser({ userName: 'nora@example.org' })),
        'create a group': () => feed.send('POST', '/Groups', { displayName: 'Sonar' }),
        'add a member': () =>
          feed.patch(group.path, { op: 'add', path: 'members', value: memberList(user.id) }),
        'replace a group': () => feed.send('PUT', group.path, { displayName: 'Lidar' }),
        'delete a group': () => feed.send('DELETE', group.path),
        'delete a user': () => feed.send('DELETE', user.path),
      };
      const outcomes = {};
      for (const [name, call] of Object.entries(calls)) {
        const { status } = await call();
        outcomes[name] = status < 300 ? 'done' : status;
      }
      const names = Object.keys(calls);
      expect(outcomes).toEqual(
        Object.fromEntries(names.map((name) => [name, allowed.includes(name) ? 'done' : 403])),
      );
      const refusals = (await auditedActions(site)).filter((action) => action === 'call.refused');
      expect(refusals).toHaveLength(names.length - allowed.length);
    },
  );

  test('the help desk sees no members, in an answer or through a filter', async () => {
    const { site, feed } = await startWithFeed();
    const { id } = await feed.addUser();
    const { path } = await feed.addGroup('Radar', { members: memberList(id) });
    const desk = await feedAs(site, 'help-desk');
    expect((await desk.get(path)).text).not.toContain(id);
    expect((await desk.get('/Groups', { filter: `members eq "${id}"` })).status).toBe(400);
    expect(await (await feedAs(site, 'auditor')).memberIds(path)).toEqual([id]);
  });

  test("a feed's changes count towards its key's throttle", async () => {
    const { feed } = await startWithFeed({ settings: { API_KEY_CHANGES: '1' } });
    const { path } = await feed.addUser();
    expect(await feed.set(path, 'active', false)).toMatchObject({
      ...scimError(429, undefined, /try again/),
      headers: { 'retry-after': '600' },
    });
  });
});

async function feedWithThree() {
  const { site, feed } = await startWithFeed();
  const people = [
    { userName: 'ana@example.org', externalId: 'A1', name: { givenName: 'Ana', familyName: 'Núñez' } },
    { userName: 'b_o@example.net', externalId: 'a1', active: false },
    { userName: 'cy@example.org' },
  ];
  const users = [];
  for (const person of people) {
    users.push(await feed.addUser(person));
    site.clock.advance({ hours: 1 });
  }
  return { feed, users };
}

describe('lists', () => {
  test('each operator finds who it should', async () => {
    const { feed, users } = await feedWithThree();
    const found = {
      'USERNAME EQ "ANA@example.org"': 'a',
      [`${USER_SCHEMA}:userName ne "ana@example.org"`]: 'bc',
      'userName sw "B_"': 'b',
      'userName co "_"': 'b',
      'userName co "%"': '',
      'emails.value ew ".ORG"': 'ac',
      'userName gt "b_o@example.net"': 'c',
      'userName le "b_o@example.net"': 'ab',
      'externalId eq "a1"': 'b',
      'externalId sw "A"': 'a',
      'externalId ne "a1"': 'ac',
      'externalId pr': 'ab',
      'externalId eq null': 'c',
      'name.familyName eq "nunez"': 'a',
      'displayName eq "Ana Núñez"': 'a',
      'active eq false': 'b',
      'active eq "True" and not (externalId pr)': 'c',
      'userName sw "c" or userName sw "a" and active eq false': 'c',
      'emails[type eq "work" and value co "cy"]': 'c',
      'emails[type eq "home"]': '',
      [`id eq "${users[2].id}"`]: 'c',
      [`meta.lastModified ge "${users[1].meta.created}"`]: 'bc',
      [`meta.created lt "${users[1].meta.created}"`]: 'a',
      "userName eq \"x' or '1'='1\"": '',
      [`${'not '.repeat(490)}externalId pr`]: 'ab',
    };
    for (const [filter, initials] of Object.entries(found))
      expect((await feed.find('/Users', filter)).map(({ userName }) => userName[0]).join(''), filter).toBe(
        initials,
      );
  });

  test('a filter that cannot be answered says why, and never lists everyone', async () => {
    const { feed } = await feedWithThree();
    const mistakes = {
      '': /cannot be read/,
      'userName eq ana': /cannot be read/,
      'title eq "Engineer"': /cannot name title. It can name: id/,
      'active gt true': /only with eq or ne/,
      'userName eq true': /text in double quotes/,
      'meta.created gt "2030-01-01"': /a time such as/,
      'userName eq "\\u0000"': /control characters/,
      [`userName eq "a${'\n'.repeat(60)}b`]: /control characters/,
      [`userName eq "${'a'.repeat(2000)}"`]: /at most 2000/,
    };
    for (const [filter, detail] of Object.entries(mistakes))
      expect(await feed.get('/Users', { filter })).toMatchObject(scimError(400, 'invalidFilter', detail));
  });

  test('pages keep one order and the whole count, by GET or by POST', async () => {
    const { feed, users } = await feedWithThree();
    const ids = users.map(({ id }) => id);
    const pages: [Record<string, string>, number, string[]][] = [
      [{ count: '2' }, 1, ids.slice(0, 2)],
      [{ startIndex: '3', count: '2' }, 3, ids.slice(2)],
      [{ startIndex: '9' }, 9, []],
      [{ startIndex: '-4', count: '9999' }, 1, ids],
      [{ count: '0' }, 1, []],
      [{ count: '-1' }, 1, []],
    ];
    for (const [query, startIndex, wanted] of pages) {
      const { body } = await feed.get('/Users', query);
      const Resources = wanted.map((id) => ({ id }));
      expect(body).toMatchObject({ totalResults: 3, startIndex, itemsPerPage: wanted.length, Resources });
      expect((await feed.send('POST', '/Users/.search', query)).body).toEqual(body);
    }
    expect(await feed.get('/Users', { count: 'all' })).toMatchObject(
      scimError(400, 'invalidValue', /^count/),
    );
  });

  test('attributes and excludedAttributes choose what comes back, and the id always does', async () => {
    const { feed } = await startWithFeed();
    const { path, id, schemas, ...rest } = await feed.addUser({
      [ENTERPRISE]: { organization: 'Northwind' },
    });
    const attributes = `name.GivenName, emails.value,${ENTERPRISE}:organization`;
    expect((await feed.get(path, { attributes })).body).toEqual({
      schemas,
      id,
      name: { givenName: 'Noor' },
      emails: [{ value: rest.userName }],
      [ENTERPRISE]: { organization: 'Northwind' },
    });
    const { body } = await feed.get(path, { excludedAttributes: 'id,emails,name.formatted' });
    expect(body).toEqual({
      schemas,
      id,
      ...rest,
      emails: undefined,
      name: { givenName: 'Noor', familyName: 'Haddad' },
    });
  });
});

test('the discovery documents lead to one another, and describe every attribute that is sent', async () => {
  const { feed } = await startWithFeed();
  const user = await feed.addUser({
    phoneNumbers: [{ value: '5550102030' }],
    addresses: [{ country: 'US' }],
  });
  await feed.addGroup('Radar', { members: memberList(user.id) });
  expect((await feed.get('/ServiceProviderConfig')).body).toMatchObject({
    patch: { supported: true },
    filter: { supported: true, maxResults: 500 },
    bulk: { supported: false },
  });
  const types = (await feed.get('/ResourceTypes')).body.Resources;
  expect(types.map(({ name }) => name)).toEqual(['User', 'Group']);
  for (const type of types) {
    expect((await feed.get(`/ResourceTypes/${type.id}`)).body).toEqual(type);
    const schema = await feed.get(`/Schemas/${type.schema}`);
    expect(schema.text).not.toContain('null');
    const [{ schemas, id: _id, meta: _meta, ...sent }] = (await feed.get(type.endpoint)).body.Resources;
    expect(schemas).toEqual([schema.body.id]);
    expect(Object.keys(sent).toSorted()).toEqual(schema.body.attributes.map(({ name }) => name).toSorted());
  }
});

describe('bad input', () => {
  test('a wrong path, method, type or body gets a SCIM error', async () => {
    const { feed } = await startWithFeed();
    const post = (body: string, type = 'application/scim+json') =>
      feed.caller.raw({ method: 'POST', url: '/scim/v2/Users', headers: { 'content-type': type }, body });
    expect(await feed.get('/People')).toMatchObject(scimError(404, undefined, /\/Users/));
    expect(await feed.get('')).toMatchObject(scimError(404, undefined, /\/Users/));
    expect(await feed.get('/Users/a%00b')).toMatchObject(scimError(404, undefined, /./));
    expect(await feed.send('DELETE', '/Users')).toMatchObject(scimError(405, undefined, /GET, POST/));
    expect(await feed.send('POST', '/Bulk', {})).toMatchObject(scimError(501, undefined, /Bulk/));
    expect(await post('{"userName":')).toMatchObject(scimError(400, 'invalidSyntax', /not valid JSON/));
    expect(await post('[]')).toMatchObject(scimError(400, 'invalidSyntax', /JSON object/));
    expect(await post('<user/>', 'text/xml')).toMatchObject(scimError(415, undefined, /scim\+json/));
    expect(await post(`"${'x'.repeat(2 ** 20)}"`)).toMatchObject(scimError(413, undefined, /1 MB/));
    expect((await post(JSON.stringify(scimUser()), 'application/json')).status).toBe(201);
    expect((await feed.get('//Users/')).body.totalResults).toBe(1);
  });

  test('a patch that makes no sense says why, and changes nothing', async () => {
    const { feed } = await startWithFeed();
    const { path, ...user } = await feed.addUser();
    const mistakes: [object[], string, RegExp][] = [
      [[], 'invalidSyntax', /needs Operations/],
      [[{ op: 'move', path: 'active' }], 'invalidSyntax', /add, replace or remove/],
      [[{ op: 'replace', path: 'active' }], 'invalidValue', /needs one/],
      [[{ op: 'remove' }], 'noTarget', /needs a path/],
      [[{ op: 'replace', path: 'activ', value: false }], 'invalidPath', /no attribute activ/],
      [[{ op: 'replace', value: { enabled: false } }], 'invalidPath', /no attribute enabled/],
      [[{ op: 'add', path: '__proto__.polluted', value: 1 }], 'invalidPath', /no attribute/],
      [[{ op: 'replace', path: 'id', value: 'other' }], 'mutability', /id cannot/],
      [[{ op: 'add', path: 'groups', value: [{ value: 'radar' }] }], 'mutability', /groups cannot/],
      [
        [{ op: 'replace', path: 'emails[value sw "z"].value', value: 'z@example.org' }],
        'noTarget',
        /Nothing matches/,
      ],
      [
        [{ op: 'replace', path: 'emails[type is work].value', value: 'z@example.org' }],
        'invalidFilter',
        /cannot be read/,
      ],
      [[{ op: 'remove', path: 'userName' }], 'invalidValue', /userName: This is required/],
      [[{ op: 'remove', path: 'emails' }], 'invalidValue', /emails: This is required/],
      [Array.from({ length: 1001 }, () => ({ op: 'remove', path: 'title' })), 'invalidValue', /at most 1000/],
    ];
    for (const [operations, scimType, detail] of mistakes)
      expect(await feed.patch(path, ...operations)).toMatchObject(scimError(400, scimType, detail));
    expect((await feed.get(path)).body).toEqual(user);
  });

  test('no mix of paths and values is a fault of the server', async () => {
    const { feed } = await startWithFeed();
    const user = await feed.addUser();
    const group = await feed.addGroup('Radar');
    const paths = fc.constantFrom(
      undefined,
      7,
      'name',
      'name.givenName',
      'active',
      'externalId',
      'displayName',
      ENTERPRISE,
      'addresses',
      'emails',
      'emails.primary',
      'emails[type eq "work"]',
      'emails[primary eq true].type',
      'emails[value co "a:b"].value',
      'phoneNumbers.value',
      'phoneNumbers[not (type pr)].value',
      'phoneNumbers[type.x eq "a"].type',
      'addresses[__proto__ eq "a"].region',
      'members',
      'members.value',
      'members[value eq 7]',
      'members[display pr]',
      `members[value eq "${user.id}"]`,
    );
    const single = fc.constantFrom(null, undefined, '', 'Work', '\u0000', 0, true, user.id, {}, []);
    const entry = fc.record(
      { value: single, type: single, primary: single, givenName: single },
      { requiredKeys: [] },
    );
    const values = fc.oneof(single, entry, fc.array(fc.oneof(single, entry), { maxLength: 2 }));
    const operation = fc.record({
      op: fc.constantFrom('add', 'replace', 'remove'),
      path: paths,
      value: values,
    });
    await fc.assert(
      fc.asyncProperty(fc.array(operation, { minLength: 1, maxLength: 3 }), async (operations) => {
        for (const { path } of [user, group])
          expect((await feed.patch(path, ...operations)).status).toBeLessThan(500);
      }),
      { seed: 21, numRuns: 150 },
    );
  });
});
