// The order and the shape of these calls follow Microsoft's and Okta's guides for SCIM servers. The data is our own.
import { expect, test } from 'vitest';
import { isGroupArchived } from '#server/store/groups/groups.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { heldBy } from '#test/support/scenes/groups.ts';
import {
  accountOf,
  ENTERPRISE,
  GROUP_SCHEMA,
  scimError,
  startWithFeed,
  USER_SCHEMA,
} from '#test/support/scenes/scim.ts';

const NOTHING_FOUND = {
  schemas: ['urn:ietf:params:scim:api:messages:2.0:ListResponse'],
  totalResults: 0,
  startIndex: 1,
  itemsPerPage: 0,
  Resources: [],
};

const FROM_ENTRA = {
  schemas: [USER_SCHEMA, ENTERPRISE],
  externalId: 'nhaddad',
  userName: 'Noor.Haddad@Harbour.example.org',
  active: true,
  displayName: 'Noor Haddad',
  title: 'Engineer',
  emails: [{ primary: true, type: 'work', value: 'noor@example.org' }],
  meta: { resourceType: 'User' },
  name: { formatted: 'Noor Haddad', familyName: 'Haddad', givenName: 'Noor' },
  roles: [],
  [ENTERPRISE]: { department: 'Radar', employeeNumber: '4411' },
};

test('Entra ID tests the connection, then takes a person through joining, changes, leave, return and deletion', async () => {
  const { site, feed } = await startWithFeed();
  const random = '5c0f7d0e-91aa-4b6f-8d53-2f1f6f0b7a11';
  expect((await feed.get('/Users', { filter: `userName eq "${random}"` })).body).toEqual(NOTHING_FOUND);
  const anyGroup = { excludedAttributes: 'members', filter: `displayName eq "${random}"` };
  expect((await feed.get('/Groups', anyGroup)).body).toEqual(NOTHING_FOUND);
  expect((await feed.get('/Schemas')).body.totalResults).toBe(3);

  const created = await feed.send('POST', '/Users', FROM_ENTRA);
  const { id, meta } = created.body;
  const path = `/Users/${id}`;
  expect(created).toMatchObject({
    status: 201,
    headers: {
      location: `http://portal.test/scim/v2${path}`,
      'content-type': 'application/scim+json; charset=utf-8',
    },
  });
  expect(created.body).toEqual({
    schemas: [USER_SCHEMA],
    id,
    externalId: 'nhaddad',
    userName: FROM_ENTRA.userName,
    name: FROM_ENTRA.name,
    displayName: 'Noor Haddad',
    active: true,
    emails: FROM_ENTRA.emails,
    meta: {
      resourceType: 'User',
      created: meta.created,
      lastModified: meta.created,
      location: created.headers.location,
    },
  });
  expect((await feed.get(path)).body).toEqual(created.body);
  for (const filter of [
    `userName eq "${FROM_ENTRA.userName}"`,
    'externalId eq "nhaddad"',
    'emails[type eq "work"].value eq "noor@example.org"',
  ])
    expect(await feed.find('/Users', filter), filter).toEqual([created.body]);

  const bearer = codeIn(await site.lastMailTo('noor@example.org'));
  const token = (await site.visitor().post('/accounts/credentials/reset', {}, { bearer })).body.ok;
  const signIn = async () => (await site.visitor().signIn('noor.haddad', token)).status;
  expect(await signIn()).toBe(200);

  const changed = await feed.patch(
    path,
    { op: 'Replace', path: 'emails[type eq "work"].value', value: 'noor.saleh@example.org' },
    { op: 'Replace', path: 'name.familyName', value: 'Saleh' },
    { op: 'Replace', path: 'displayName', value: 'Noor Saleh' },
    { op: 'Add', path: 'phoneNumbers[type eq "work"].value', value: '5550102030' },
    { op: 'Add', path: 'addresses[type eq "work"].locality', value: 'Norfolk' },
    { op: 'Add', path: `${ENTERPRISE}:manager`, value: random },
  );
  expect(changed.body).toMatchObject({
    name: { givenName: 'Noor', familyName: 'Saleh', formatted: 'Noor Saleh' },
    emails: [{ value: 'noor.saleh@example.org' }],
    phoneNumbers: [{ type: 'work', value: '5550102030' }],
    addresses: [{ type: 'work', locality: 'Norfolk' }],
  });
  await feed.patch(path, { op: 'Replace', path: 'userName', value: 'Noor.Saleh@Harbour.example.org' });
  expect(await feed.find('/Users', `userName eq "${FROM_ENTRA.userName}"`)).toEqual([]);
  expect(await feed.user('noor.saleh@harbour.example.org')).toMatchObject({
    id,
    userName: 'Noor.Saleh@Harbour.example.org',
  });
  expect(await signIn()).toBe(200);

  await feed.patch(path, { op: 'Replace', path: 'active', value: 'False' });
  expect((await feed.get(path)).body.active).toBe(false);
  expect(await feed.find('/Users', 'externalId eq "nhaddad"')).toMatchObject([{ active: false }]);
  expect(await signIn()).toBe(423);
  await feed.patch(path, { op: 'Replace', path: 'active', value: 'True' });
  expect(await signIn()).toBe(200);

  expect(await feed.send('DELETE', path)).toMatchObject({ status: 204, text: '' });
  expect(await feed.get(path)).toMatchObject(scimError(404, undefined, /No user has the id/));
  expect(await feed.find('/Users', 'externalId eq "nhaddad"')).toEqual([]);
  expect((await accountOf(site, { id })).status).toBe('closed');
  expect(await signIn()).toBe(401);
});

test('Entra ID makes an empty group, renames it, adds and removes members, and deletes it', async () => {
  const { site, feed } = await startWithFeed();
  const noor = await feed.addUser({ userName: 'noor@example.org' });
  const omar = await feed.addUser({ userName: 'omar@example.org' });
  const group = await feed.addGroup('Radar Engineers', {
    externalId: 'a7d1',
    meta: { resourceType: 'Group' },
  });
  expect(group).toMatchObject({ id: 'radar_engineers', externalId: 'a7d1', members: [] });

  const renamed = await feed.patch(group.path, {
    op: 'Replace',
    path: 'displayName',
    value: 'Radar (Norfolk)',
  });
  expect(renamed).toMatchObject({ status: 204, text: '' });
  const listed = (...users) => users.map(({ id }) => ({ $ref: null, value: id }));
  await feed.patch(group.path, { op: 'Add', path: 'members', value: listed(noor, omar) });
  expect(await heldBy(site, 'noor', group.id)).toEqual(['radar_engineers-user']);

  const withoutMembers = (await feed.get(group.path, { excludedAttributes: 'members' })).body;
  expect(Object.keys(withoutMembers)).toEqual(['schemas', 'id', 'externalId', 'displayName', 'meta']);
  const byName = { excludedAttributes: 'members', filter: 'displayName eq "Radar (Norfolk)"' };
  expect((await feed.get('/Groups', byName)).body.Resources).toEqual([withoutMembers]);
  const hasNoor = () => feed.find('/Groups', `id eq "${group.id}" and members eq "${noor.id}"`);
  expect(await hasNoor()).toHaveLength(1);

  expect((await feed.patch(group.path, { op: 'Remove', path: 'members', value: listed(noor) })).status).toBe(
    204,
  );
  expect(await feed.memberIds(group.path)).toEqual([omar.id]);
  expect(await hasNoor()).toEqual([]);

  expect((await feed.send('DELETE', group.path)).status).toBe(204);
  expect((await feed.get(group.path)).status).toBe(404);
  expect(await isGroupArchived(site.db, group.id)).toBe(true);
});

test('Entra ID with its compliance flag sends paths inside a value, and removes a member by filter', async () => {
  const { feed } = await startWithFeed();
  const user = await feed.addUser(FROM_ENTRA);
  const group = await feed.addGroup('Radar', { members: [{ value: user.id }] });
  const value = { displayName: 'Nora Saleh', 'name.givenName': 'Nora', 'name.familyName': 'Saleh' };
  const { body } = await feed.patch(
    user.path,
    {
      op: 'replace',
      value: { ...value, [`${ENTERPRISE}:employeeNumber`]: '7', [`${ENTERPRISE}:organization`]: 'Northwind' },
    },
    { op: 'add', path: 'nickName', value: 'No' },
    { op: 'replace', path: 'active', value: false },
  );
  expect(body).toMatchObject({
    displayName: 'Nora Saleh',
    active: false,
    [ENTERPRISE]: { organization: 'Northwind' },
  });
  await feed.patch(group.path, { op: 'remove', path: `members[value eq "${user.id}"]` });
  expect(await feed.memberIds(group.path)).toEqual([]);
});

const FROM_OKTA = {
  schemas: [USER_SCHEMA],
  userName: 'omar.lind@example.org',
  name: { givenName: 'Omar', familyName: 'Lind' },
  emails: [{ primary: true, value: 'omar.lind@example.org', type: 'work' }],
  displayName: 'Omar Lind',
  locale: 'sv-SE',
  externalId: '00u7harbour',
  groups: [],
  password: 'only-a-placeholder',
  active: true,
};

test('Okta looks a person up, creates them, updates by PUT, and deactivates by PATCH or by PUT', async () => {
  const { site, feed } = await startWithFeed();
  const page = { startIndex: '1', count: '100' };
  const lookUp = { filter: 'userName eq "omar.lind@example.org"', ...page };
  expect((await feed.get('/Users', lookUp)).body).toEqual(NOTHING_FOUND);

  const created = await feed.send('POST', '/Users', FROM_OKTA);
  const path = `/Users/${created.body.id}`;
  expect(created).toMatchObject({ status: 201, body: { userName: FROM_OKTA.userName, active: true } });
  expect(created.text + site.logLines.join()).not.toContain(FROM_OKTA.password);
  expect(await feed.send('POST', '/Users', FROM_OKTA)).toMatchObject(
    scimError(409, 'uniqueness', /omar\.lind/),
  );
  expect((await feed.get('/Users', page)).body).toMatchObject({ totalResults: 1, Resources: [created.body] });

  const read = (await feed.get(path)).body;
  const put = await feed.send('PUT', path, {
    ...read,
    name: { ...read.name, givenName: 'Umar', middleName: 'K' },
  });
  expect(put).toMatchObject({
    status: 200,
    body: { name: { givenName: 'Umar' }, externalId: '00u7harbour' },
  });

  const patched = (value: object) => feed.patch(path, { op: 'replace', value });
  expect((await patched({ password: 'another-placeholder' })).body).toEqual(put.body);
  expect((await patched({ active: false })).body.active).toBe(false);
  expect((await feed.get('/Users', lookUp)).body.Resources).toMatchObject([{ active: false }]);
  expect((await patched({ active: true })).body.active).toBe(true);
  await feed.send('PUT', path, { ...put.body, active: false });
  expect((await accountOf(site, created.body)).status).toBe('locked');
});

test('Okta pushes a group, and keeps its name and members by PATCH or by PUT', async () => {
  const { feed } = await startWithFeed();
  const people = [];
  for (const name of ['noor', 'omar', 'pia'])
    people.push(await feed.addUser({ userName: `${name}@example.org` }));
  const [noor, omar, pia] = people.map(({ id, userName }) => ({ value: id, display: userName }));
  const { id, path } = await feed.addGroup('Range Safety', { members: [] });

  await feed.patch(path, { op: 'replace', value: { id, displayName: 'Range Control' } });
  await feed.patch(path, { op: 'add', path: 'members', value: [noor] });
  await feed.patch(
    path,
    { op: 'remove', path: `members[value eq "${noor.value}"]` },
    { op: 'add', path: 'members', value: [omar] },
  );
  expect((await feed.get('/Groups', { startIndex: '1', count: '100' })).body.Resources).toMatchObject([
    { id, displayName: 'Range Control', members: [{ value: omar.value }] },
  ]);
  await feed.patch(path, { op: 'replace', path: 'members', value: [noor, pia] });
  expect(await feed.memberIds(path)).toEqual([noor.value, pia.value]);
  const put = await feed.send('PUT', path, {
    schemas: [GROUP_SCHEMA],
    displayName: 'Range',
    members: [omar, pia],
  });
  expect(put.body).toMatchObject({
    id,
    displayName: 'Range',
    members: [{ value: omar.value }, { value: pia.value }],
  });
  expect((await feed.send('DELETE', path)).status).toBe(204);
  expect((await feed.get('/Groups')).body).toEqual(NOTHING_FOUND);
});
