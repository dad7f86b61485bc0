import { describe, expect, test } from 'vitest';
import { lockAccount } from '#server/changes/accounts/lock-account.ts';
import { runChange } from '#server/core/change.ts';
import {
  addAccount,
  fileApplication,
  HELP_DESK,
  MEMBER,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import { confirmationSecret } from '#test/support/scenes/arrange.ts';
import { addGroup, heldBy, pendingRequestId } from '#test/support/scenes/groups.ts';
import { addList, LIST } from '#test/support/scenes/lists.ts';
import {
  accountOf,
  auditedActions,
  ENTERPRISE,
  feedAs,
  scimError,
  scimUser,
  startWithFeed,
  USER_SCHEMA,
} from '#test/support/scenes/scim.ts';
import { fileEmailChange, subjectsMailedTo } from '#test/support/scenes/self-service.ts';

const ADDRESS = 'Noor.Haddad@example.org';
const emails = (value: string) => [{ value }];

describe('creating', () => {
  test('a userName comes back as it was sent, and gives a username that is valid and free', async () => {
    const { site, feed } = await startWithFeed();
    const usernames = {
      'Noor.Haddad@example.org': 'noor.haddad',
      'noor.haddad@harbour.example.org': 'noor.haddad2',
      'HARBOUR\\nhaddad': 'nhaddad',
      "Zoë O'Farrell": 'zoeofarrell',
      'maximiliana.featherstonehaugh@example.org': 'maximiliana.feathers',
      'maximiliana.featherstone@example.org': 'maximiliana.feather2',
      'system@example.org': 'system2',
      'noor_example.net#EXT#@tenant.example.org': 'mailbox7',
      '004411': 'mailbox8',
      'site-admin-feed': 'site-admin-feed2',
    };
    for (const [index, [userName, username]] of Object.entries(usernames).entries()) {
      const user = await feed.addUser({ userName, emails: emails(`mailbox${index}@example.org`) });
      expect(user.userName).toBe(userName);
      expect((await accountOf(site, user)).username).toBe(username);
      expect(
        await feed.find('/Users', `userName eq ${JSON.stringify(userName.toUpperCase())}`),
      ).toMatchObject([{ id: user.id }]);
    }
    const numbered = await feed.addUser({ userName: '77@example.org' });
    expect((await accountOf(site, numbered)).username).toBe('user77');
  });

  test('a full name stands in for missing names, and the userName for a missing address', async () => {
    const { feed } = await startWithFeed();
    expect(await feed.addUser({ name: undefined, emails: [], displayName: 'Haddad, Noor' })).toMatchObject({
      name: { givenName: 'Noor', familyName: 'Haddad' },
      emails: [{ value: ADDRESS }],
    });
  });

  test('contact details reach the profile, and the primary address is the one kept', async () => {
    const { site, feed } = await startWithFeed();
    const desk = await signedIn(site, HELP_DESK);
    await feed.addUser({
      emails: [
        { value: 'home@example.net', type: 'home' },
        { value: 'noor@example.org', primary: 'True' },
      ],
      phoneNumbers: [
        { value: '555-010-2030', type: 'Work' },
        { value: 'none', type: 'mobile' },
      ],
      addresses: [
        { type: 'work', streetAddress: 'Pier 4\r\n12 Harbour Road', postalCode: '23510', country: 'US' },
      ],
      [ENTERPRISE]: { organization: 'Northwind Labs' },
    });
    expect((await desk.get('/accounts/noor.haddad')).body).toMatchObject({
      email: 'noor@example.org',
      phone: '555-010-2030',
      address: { street: 'Pier 4, 12 Harbour Road', city: '', zip: '23510', country: 'US' },
      company: 'Northwind Labs',
      roles: [],
    });
  });

  test('a phone number may be a tel: link, as the standard asks', async () => {
    const { feed } = await startWithFeed();
    const user = await feed.addUser({ phoneNumbers: [{ value: 'tel:+1-555-010-2030;ext=12' }] });
    expect(user.phoneNumbers).toMatchObject([{ value: '+1-555-010-2030 ext. 12' }]);
  });

  test('what the rules refuse is named, and nothing is made', async () => {
    const { feed } = await startWithFeed();
    const mistakes: [object, RegExp][] = [
      [{ userName: undefined, emails: emails(ADDRESS) }, /^userName: This is required/],
      [{ userName: ' ', emails: emails(ADDRESS) }, /^userName: This is required/],
      [{ userName: 'noor', emails: undefined }, /^emails: This is required/],
      [{ emails: emails('noor at example.org') }, /^emails: .*invalid/],
      [{ name: undefined, displayName: 'Noor' }, /^name\.familyName: This is required/],
      [{ name: { givenName: '<b>Noor</b>', familyName: 'Haddad' } }, /^name\.givenName: .*alphabetical/],
      [{ name: 'Noor Haddad' }, /^name: Must be an object/],
      [{ phoneNumbers: [{ value: '12' }] }, /^phoneNumbers: Invalid phone/],
      [{ externalId: 'a\u0000b' }, /^externalId: .*control/],
      [{ active: 'no' }, /^active: Must be true or false/],
    ];
    for (const [mistake, detail] of mistakes)
      expect(await feed.send('POST', '/Users', scimUser({ ...mistake }))).toMatchObject(
        scimError(400, 'invalidValue', detail),
      );
    expect((await feed.get('/Users')).body.totalResults).toBe(0);
  });

  test('a name or an address that is held or asked for is refused', async () => {
    const { site, feed } = await startWithFeed();
    await addAccount(site, MEMBER);
    await addGroup(site, 'radar', 'mia');
    await addList(site, LIST);
    await fileApplication(site);
    await feed.addUser({ externalId: 'e1' });
    const clashes: [object, RegExp][] = [
      [{ userName: ADDRESS.toUpperCase() }, /userName .* belongs to the account noor\.haddad/],
      [{ userName: 'MIA' }, /belongs to the account mia/],
      [{ externalId: 'e1' }, /externalId e1/],
      [{ emails: emails('Mia@example.org') }, /address .* belongs to an account/],
      [{ emails: emails('zoe@example.org') }, /open request/],
      [{ userName: 'zoe' }, /open request/],
      [{ emails: emails(LIST) }, /mailing list/],
    ];
    for (const [clash, detail] of clashes) {
      const user = scimUser({ userName: 'free', emails: emails('free@example.org'), ...clash });
      expect(await feed.send('POST', '/Users', user)).toMatchObject(scimError(409, undefined, detail));
    }
  });

  test('of two creations at once, one is made', async () => {
    const { feed } = await startWithFeed();
    const answers = await Promise.all([1, 2].map(() => feed.send('POST', '/Users', scimUser())));
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([201, 409]));
  });

  test('someone who arrives inactive hears nothing until they are activated, and is then enrolled', async () => {
    const { site, feed } = await startWithFeed();
    const user = await feed.addUser({ active: false });
    expect([user.active, await subjectsMailedTo(site, ADDRESS)]).toEqual([false, []]);
    await feed.set(user.path, 'active', true);
    expect(await subjectsMailedTo(site, ADDRESS)).toContain('Your account is ready');
  });
});

describe('adopting', () => {
  test('an account is found by its username or its address, until a feed gives it a userName', async () => {
    const { site, feed } = await startWithFeed();
    await addAccount(site, MEMBER);
    const mia = await feed.user('mia');
    expect(await feed.user('MIA@example.org')).toMatchObject({ id: mia.id, userName: 'mia@example.org' });
    await feed.set(mia.path, 'externalId', 'e7');
    expect((await feed.user('mia@example.org')).externalId).toBe('e7');
    await feed.set(mia.path, 'userName', 'M.Member@harbour.example.org');
    expect(await feed.find('/Users', 'userName eq "mia" or userName eq "mia@example.org"')).toEqual([]);
    expect((await accountOf(site, mia)).username).toBe('mia');
  });

  test("someone who later takes a feed's userName as their username is not mistaken for its holder", async () => {
    const { site, feed } = await startWithFeed();
    const noor = await feed.addUser();
    await feed.set(noor.path, 'userName', 'mia');
    await addAccount(site, MEMBER);
    expect(await feed.find('/Users', 'userName eq "mia"')).toMatchObject([{ id: noor.id }]);
  });

  test('a PUT keeps what it leaves out, and clears what it sends empty', async () => {
    const { site, feed } = await startWithFeed();
    await addAccount(site, MEMBER);
    const { path, ...mia } = await feed.user('mia');
    expect((await feed.send('PUT', path, { userName: 'mia' })).body).toEqual(mia);
    const cleared = await feed.send('PUT', path, { userName: 'mia', phoneNumbers: [], addresses: null });
    expect(cleared.body).toEqual({ ...mia, phoneNumbers: undefined, addresses: undefined });
    expect(JSON.parse((await accountOf(site, mia)).contact_details).supervisor.first_name).toBe('Jan');
  });

  test('an old value that breaks a rule does not hold up a lock', async () => {
    const { site, feed } = await startWithFeed();
    await addAccount(site, { username: 'old', last_name: 'Timer 2000' });
    const { path, ...user } = await feed.user('old');
    expect((await feed.send('PUT', path, { ...user, active: false })).body.active).toBe(false);
  });
});

describe('patching', () => {
  test('names of every kind are read in any case, with or without their schema', async () => {
    const { feed } = await startWithFeed();
    const { path } = await feed.addUser();
    const { body } = await feed.send('PATCH', path, {
      operations: [
        { OP: 'REPLACE', Path: 'urn:ietf:params:scim:schemas:core:2.0:User:NAME.givenname', Value: 'Nora' },
        { op: 'add', path: 'EMAILS[TYPE EQ "Work"].VALUE', value: 'nora@example.org' },
        {
          op: 'add',
          value: { Name: { FamilyName: 'Saleh' }, [ENTERPRISE.toLowerCase()]: { Organization: 'Northwind' } },
        },
      ],
    });
    expect(body).toMatchObject({
      displayName: 'Nora Saleh',
      emails: [{ value: 'nora@example.org' }],
      [ENTERPRISE]: { organization: 'Northwind' },
    });
  });

  test('each way to set or remove a phone number has the same result', async () => {
    const { feed } = await startWithFeed();
    const { path } = await feed.addUser();
    const [value, work] = ['555-010-2030', 'phoneNumbers[type eq "work"]'];
    const pairs = [
      [
        { op: 'add', path: `${work}.value`, value },
        { op: 'remove', path: `${work}.value` },
      ],
      [
        { op: 'replace', path: `${work}.value`, value },
        { op: 'remove', path: work },
      ],
      [
        { op: 'add', path: work, value: { value } },
        { op: 'replace', path: `${work}.value`, value: null },
      ],
      [
        { op: 'add', path: 'phoneNumbers', value: { value } },
        { op: 'remove', path: 'phoneNumbers', value: [{ value }] },
      ],
      [
        { op: 'replace', path: 'phoneNumbers.value', value },
        { op: 'remove', path: 'phoneNumbers' },
      ],
      [
        { op: 'add', value: { phoneNumbers: [{ value }] } },
        { op: 'replace', path: `${work}.value`, value: '' },
      ],
    ];
    for (const [set, remove] of pairs) {
      expect((await feed.patch(path, set)).body.phoneNumbers, JSON.stringify(set)).toMatchObject([{ value }]);
      const removed = await feed.patch(path, remove);
      expect([removed.status, removed.body.phoneNumbers], JSON.stringify(remove)).toEqual([200, undefined]);
    }
  });

  test('what Gatehouse does not keep is passed over, and a call that is sent again records nothing', async () => {
    const { site, feed } = await startWithFeed();
    const { path, ...user } = await feed.addUser({ active: false });
    const recorded = await auditedActions(site);
    const { body } = await feed.patch(
      path,
      { op: 'add', path: 'title', value: 'Engineer' },
      { op: 'add', path: 'roles', value: [{ value: 'site-admin' }] },
      { op: 'add', path: 'name.middleName', value: 'K' },
      { op: 'add', path: 'emails[type eq "other"].value', value: 'other@example.net' },
      { op: 'add', path: 'phoneNumbers[type eq "mobile"].value', value: '555-010-9999' },
      { op: 'add', path: 'urn:example:custom:2.0:User:badge', value: '7' },
      { op: 'replace', path: 'active', value: false },
      { op: 'remove', path: 'active' },
    );
    expect(body).toEqual(user);
    expect((await feed.send('PUT', path, user)).body).toEqual(user);
    expect(await auditedActions(site)).toEqual(recorded);
  });

  test("a patch whose path is the user's schema applies to the whole user", async () => {
    const { feed } = await startWithFeed();
    const { path } = await feed.addUser();
    expect((await feed.set(path, USER_SCHEMA, { active: false })).body.active).toBe(false);
  });

  test.for([
    `${USER_SCHEMA}.active`,
    `${USER_SCHEMA}s:active`,
    'name.familyNam',
    'emails[type eq "work"].valeu',
  ])('a patch of %s is refused, as no standard has that name', async (misspelt) => {
    const { feed } = await startWithFeed();
    const { path } = await feed.addUser();
    expect(await feed.set(path, misspelt, 'False')).toMatchObject(
      scimError(400, 'invalidPath', /no attribute/),
    );
  });

  test.for([
    { op: 'replace', path: 'emails[tpye eq "work"].value', value: 'new@example.org' },
    { op: 'remove', path: 'phoneNumbers[tpye eq "work"]' },
    { op: 'remove', path: 'addresses[primary eq true and not (tpye pr)].locality' },
  ])('$op of $path is refused, as its filter has a name that no standard has', async (operation) => {
    const { feed } = await startWithFeed();
    const { path } = await feed.addUser();
    expect(await feed.patch(path, operation)).toMatchObject(scimError(400, 'invalidPath', /has no tpye/));
  });

  test('the removal of a value that is not kept does not hold up the lock that comes with it', async () => {
    const { feed } = await startWithFeed();
    const { path } = await feed.addUser();
    const answer = await feed.patch(
      path,
      { op: 'Remove', path: 'phoneNumbers[type eq "mobile"].value' },
      { op: 'Remove', path: 'addresses[type eq "work"].locality' },
      { op: 'Remove', path: 'phoneNumbers[Display eq "Desk" or TYPE eq "fax"]' },
      { op: 'Remove', path: 'title', operationId: '7' },
      { op: 'Remove', path: 'phoneNumbers', value: null, from: null },
      { op: 'Replace', path: 'active', value: 'False' },
    );
    expect(answer.body.active).toBe(false);
  });

  test('a patch whose last step is refused leaves none of its first', async () => {
    const { site, feed } = await startWithFeed();
    await addAccount(site, MEMBER);
    const { path, ...user } = await feed.addUser();
    const value = { externalId: 'e2', 'name.givenName': 'Nora', emails: emails('mia@example.org') };
    expect(await feed.patch(path, { op: 'replace', value })).toMatchObject(
      scimError(409, 'uniqueness', /in use/),
    );
    expect((await feed.get(path)).body).toEqual(user);
  });
});

describe('locks', () => {
  const LOCKED_BY_OTHERS = scimError(409, undefined, /locked by staff or a rule/);

  test('active false ends the sign-in and tells the owner, and the audit log names the key', async () => {
    const { site, feed } = await startWithFeed();
    const mia = await signedIn(site, MEMBER);
    await feed.set((await feed.user('mia')).path, 'active', 'False');
    expect((await mia.get('/accounts/mia')).status).toBe(401);
    expect(await subjectsMailedTo(site, 'mia@example.org')).toContain('Your account is locked');
    expect(
      await site.db.selectFrom('audit_log').selectAll().where('action', '=', 'account.locked').execute(),
    ).toMatchObject([{ actor: 'site-admin-feed', subject: 'mia', source: expect.stringContaining('First') }]);
  });

  test('a feed never undoes the lock of staff, even after it has said inactive itself', async () => {
    const { site, feed } = await startWithFeed();
    const desk = await signedIn(site, HELP_DESK);
    const user = await feed.addUser();
    // The feed's earlier lock, which staff undid, gives it no claim to the next.
    await feed.set(user.path, 'active', false);
    await desk.post('/accounts/noor.haddad/unlock', { comment: 'Still here.' });
    await desk.post('/accounts/noor.haddad/lock', { comment: 'Under inquiry.' });
    expect((await feed.set(user.path, 'active', false)).status).toBe(200);
    expect(await feed.set(user.path, 'active', true)).toMatchObject(LOCKED_BY_OTHERS);
    expect(await feed.send('PUT', user.path, scimUser())).toMatchObject(LOCKED_BY_OTHERS);
    expect((await feed.set(user.path, 'name.givenName', 'Nora')).body).toMatchObject({
      displayName: 'Nora Haddad',
      active: false,
    });
  });

  test('when a feed calls a locked person inactive, the history says so once, and an unlock from an older page is refused', async () => {
    const { site, feed } = await startWithFeed();
    const desk = await signedIn(site, HELP_DESK);
    const { path } = await feed.addUser();
    await desk.post('/accounts/noor.haddad/lock', { comment: 'Lost laptop.' });
    const account = async () => (await desk.get('/accounts/noor.haddad')).body;
    const { updated } = await account();
    site.clock.advance({ minutes: 1 });
    await feed.set(path, 'active', false);
    await feed.set(path, 'active', false);
    expect((await account()).updates.filter(({ comment }) => comment.includes('have not left'))).toHaveLength(
      1,
    );
    expect((await desk.post('/accounts/noor.haddad/unlock', { expected_updated: updated })).status).toBe(409);
  });

  test("staff take over a feed's lock by locking, with no unlock between and no second mail", async () => {
    const { site, feed } = await startWithFeed();
    const desk = await signedIn(site, HELP_DESK);
    const { path } = await feed.addUser();
    const lock = () => desk.post('/accounts/noor.haddad/lock', { comment: 'Under inquiry.' });
    await feed.set(path, 'active', false);
    expect((await desk.get('/accounts/noor.haddad')).body.actions).toContain('lock');
    expect([(await lock()).status, (await lock()).status]).toEqual([200, 409]);
    expect(await feed.set(path, 'active', true)).toMatchObject(LOCKED_BY_OTHERS);
    expect((await subjectsMailedTo(site, ADDRESS)).filter((subject) => /lock/.test(subject))).toHaveLength(1);
  });

  test("a feed never undoes a rule's lock", async () => {
    const { site, feed } = await startWithFeed();
    const user = await feed.addUser();
    const account = await accountOf(site, user);
    await runChange(site.core, { actor: null, source: 'test' }, (change) =>
      lockAccount(change, account, 'Overdue.'),
    );
    expect(await feed.set(user.path, 'active', true)).toMatchObject(LOCKED_BY_OTHERS);
  });

  test('the last site admin is neither locked nor closed', async () => {
    const { site, feed } = await startWithFeed();
    await addAccount(site, SITE_ADMIN);
    const { path } = await feed.user('ada');
    for (const answer of [await feed.set(path, 'active', false), await feed.send('DELETE', path)])
      expect(answer).toMatchObject(scimError(409, undefined, /last site admin/));
  });

  test("the help desk's key does not unlock staff whom a site admin's feed locked", async () => {
    const { site, feed } = await startWithFeed();
    await addAccount(site, HELP_DESK);
    const { path } = await feed.user('hal');
    await feed.set(path, 'active', false);
    expect((await (await feedAs(site, 'help-desk')).set(path, 'active', true)).status).toBe(403);
  });

  test("the help desk's key locks and closes members, and no staff", async () => {
    const { site } = await startWithFeed();
    const feed = await feedAs(site, 'help-desk');
    for (const persona of [MEMBER, HELP_DESK]) await addAccount(site, persona);
    const [mia, hal] = [await feed.user('mia'), await feed.user('hal')];
    expect((await feed.set(mia.path, 'active', false)).status).toBe(200);
    expect((await feed.send('DELETE', mia.path)).status).toBe(204);
    for (const answer of [await feed.set(hal.path, 'active', false), await feed.send('DELETE', hal.path)])
      expect(answer).toMatchObject(scimError(403, undefined, /Only a site admin/));
  });
});

describe('deleting', () => {
  test('it runs the whole close, and someone who comes back starts with a new account that holds nothing', async () => {
    const { site, feed } = await startWithFeed();
    await addAccount(site, SITE_ADMIN);
    const first = await feed.addUser({ externalId: 'e1' });
    await addGroup(site, 'radar', 'noor.haddad');
    await feed.set(first.path, 'active', false);
    await feed.send('DELETE', first.path);
    expect((await feed.send('DELETE', first.path)).status).toBe(404);
    expect(await heldBy(site, 'noor.haddad')).toEqual([]);
    expect(await subjectsMailedTo(site, 'ada@example.org')).toContain('The group radar has no admin');

    const second = await feed.addUser({ externalId: 'e1' });
    expect(second.id).not.toBe(first.id);
    expect(await accountOf(site, second)).toMatchObject({ username: 'noor.haddad2', status: 'active' });
  });

  test.for(['closed', 'locked'])('someone whom staff %s is not made again', async (how) => {
    const { site, feed } = await startWithFeed();
    const desk = await signedIn(site, HELP_DESK);
    const { path } = await feed.addUser();
    const shut =
      how === 'closed'
        ? await desk.post('/requests/close', { username: 'noor.haddad', reason: 'Misuse.' })
        : await desk.post('/accounts/noor.haddad/lock', { comment: 'Misuse.' });
    expect(shut.status).toBe(200);
    await feed.send('DELETE', path);
    expect(await feed.send('POST', '/Users', scimUser())).toMatchObject(
      scimError(409, undefined, /shut by staff/),
    );
  });
});

describe('a new address', () => {
  const NEW = 'mia@harbour.example.org';
  const WORK = 'emails[type eq "work"].value';

  test('applies at once to a member, with word to both, and enrols someone who never got in', async () => {
    const { site, feed } = await startWithFeed();
    const { path } = await feed.addUser();
    await site.worker.catchUp();
    expect((await feed.set(path, WORK, NEW)).body.emails).toMatchObject([{ value: NEW }]);
    expect(await subjectsMailedTo(site, ADDRESS)).toContain('Your email address has changed');
    expect((await subjectsMailedTo(site, NEW)).toSorted()).toEqual([
      'Your account is ready',
      'Your email address has changed',
    ]);
  });

  test('in another case is only a spelling, and mails no one', async () => {
    const { site, feed } = await startWithFeed();
    await addAccount(site, MEMBER);
    const { body } = await feed.set((await feed.user('mia')).path, WORK, 'Mia@Example.org');
    expect([body.emails[0].value, await subjectsMailedTo(site, 'mia@example.org')]).toEqual([
      'Mia@Example.org',
      [],
    ]);
  });

  test("is never free mail or a mailing list's", async () => {
    const { site, feed } = await startWithFeed({ settings: { FREE_MAIL_DOMAINS: 'free.example.net' } });
    const { path } = await feed.addUser();
    await addGroup(site, 'radar', 'noor.haddad');
    await addList(site, LIST);
    expect(await feed.set(path, WORK, 'n@free.example.net')).toMatchObject(
      scimError(400, 'invalidValue', /free-mail/),
    );
    expect(await feed.set(path, WORK, LIST)).toMatchObject(scimError(409, undefined, /mailing list/));
  });

  test("is not for a lesser role's key to give, and neither is a userName or an externalId", async () => {
    const { site } = await startWithFeed();
    const feed = await feedAs(site, 'help-desk');
    await addAccount(site, MEMBER);
    const { path, ...mia } = await feed.user('mia');
    for (const attribute of [WORK, 'userName', 'externalId'])
      expect(await feed.set(path, attribute, NEW)).toMatchObject(
        scimError(403, undefined, /role site-admin/),
      );
    expect((await feed.get(path)).body).toEqual(mia);
  });

  test('for staff waits as one request, however often it is sent, until a person approves it', async () => {
    const { site, feed } = await startWithFeed();
    const ada = await signedIn(site, SITE_ADMIN);
    await addAccount(site, HELP_DESK);
    const hal = await feed.user('hal');
    for (const address of ['typo@example.org', NEW, NEW])
      expect((await feed.set(hal.path, WORK, address)).body.emails).toEqual(hal.emails);
    expect((await subjectsMailedTo(site, NEW)).length).toBe(1);
    expect((await ada.get('/requests/profilechange')).body.rows).toMatchObject([
      { username: 'hal', email: NEW },
    ]);

    await site.visitor().post('/mail/confirm', { secret: await confirmationSecret(site, NEW) });
    await ada.post(`/requests/profilechange/${await pendingRequestId(ada, 'profilechange')}/approved`);
    expect((await feed.get(hal.path)).body.emails).toMatchObject([{ value: NEW }]);
  });

  test("is withdrawn when the feed sends the old one again, which leaves the person's own request alone", async () => {
    const { site, feed } = await startWithFeed();
    const [ada, hal] = [await signedIn(site, SITE_ADMIN), await signedIn(site, HELP_DESK)];
    const { path, ...user } = await feed.user('hal');
    const waiting = async () =>
      (await ada.get('/requests/profilechange')).body.rows.map(({ email }) => email);
    for (const sendOld of [
      () => feed.set(path, WORK, 'Hal@example.org'),
      () => feed.send('PUT', path, user),
    ]) {
      await feed.set(path, WORK, 'typo@example.org');
      await feed.set(path, 'emails[type eq "other"].value', 'hal@example.net');
      expect(await waiting()).toEqual(['typo@example.org']);
      await sendOld();
      expect(await waiting()).toEqual([]);
    }
    await fileEmailChange(site, hal, 'hal', NEW);
    await feed.send('PUT', path, user);
    expect(await waiting()).toEqual([NEW]);
  });

  test('on a hardened site waits for everyone until it is confirmed and approved, and the rest of the call applies', async () => {
    const { site, feed } = await startWithFeed({ settings: { HARDENED: 'on' } });
    const ada = await signedIn(site, SITE_ADMIN);
    const user = await feed.addUser();
    const { body } = await feed.patch(user.path, {
      op: 'replace',
      value: { [WORK]: NEW, 'name.givenName': 'Nora' },
    });
    expect(body).toMatchObject({ emails: user.emails, displayName: 'Nora Haddad' });
    expect(await subjectsMailedTo(site, NEW)).toEqual([expect.stringContaining('Confirm')]);

    const approval = `/requests/profilechange/${await pendingRequestId(ada, 'profilechange')}/approved`;
    expect((await ada.post(approval)).text).toContain('must be confirmed');
    await site.visitor().post('/mail/confirm', { secret: await confirmationSecret(site, NEW) });
    await ada.post(approval);
    expect((await feed.get(user.path)).body.emails).toMatchObject([{ value: NEW }]);
  });
});
