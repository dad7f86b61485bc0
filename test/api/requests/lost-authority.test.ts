import { describe, expect, test } from 'vitest';
import { lockAccount } from '#server/changes/accounts/lock-account.ts';
import { runChange } from '#server/core/change.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { addAccount, HELP_DESK, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import {
  changeMembership,
  groupRequest,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import {
  fileEmailChange,
  fileUnlock,
  siteWithMember,
  subjectsMailedTo,
} from '#test/support/scenes/self-service.ts';

describe('a request that was filed for someone else', () => {
  async function filedByDesk() {
    const { site, desk, mia } = await siteWithMember();
    const ada = await signedIn(site, SITE_ADMIN);
    const id = await fileEmailChange(site, desk, 'mia', 'elsewhere@example.org');
    return { site, desk, mia, ada, id, path: `/requests/profilechange/${id}` };
  }

  test.for([
    ['has lost the role', 'PUT', 'roles', 'may no longer ask this for mia'],
    ['is locked', 'POST', 'lock', 'is locked'],
  ])('can only be denied once its filer %s', async ([, method, action, why]) => {
    const { ada, path } = await filedByDesk();
    await ada.call(method, `/accounts/hal/${action}`, { role: 'help-desk', granted: false, comment: 'Left' });
    const refusal = `This request cannot be approved: hal, who filed it, ${why}.`;
    expect((await ada.get(path)).body).toMatchObject({ actions: ['deny'], refusal });
    expect((await ada.post(`${path}/approved`)).body).toMatchObject({ code: 409, error: refusal });
    expect((await ada.get('/accounts/mia')).body.email).toBe('mia@example.org');
    expect((await ada.post(`${path}/denied`)).status).toBe(200);
  });

  test.for(['approved', 'denied'])('is mailed to its filer when it is %s', async (decision) => {
    const { site, ada, path } = await filedByDesk();
    await ada.post(`${path}/${decision}`);
    expect((await site.lastMailTo('hal@example.org')).text).toContain(`address for mia was ${decision}.`);
  });

  test.for([
    ['desk', 'mia', 'hal'],
    ['mia', 'hal', 'mia'],
  ])('is mailed to the other party when %s cancels it', async ([canceller, told, untold]) => {
    const scene = await filedByDesk();
    await scene[canceller].post(`/requests/mine/${scene.id}/cancel`);
    expect((await scene.site.lastMailTo(`${told}@example.org`)).text).toContain(`cancelled by ${untold}.`);
    expect(await subjectsMailedTo(scene.site, `${untold}@example.org`)).not.toContain(
      'A request was cancelled',
    );
  });

  test("is mailed to its subject when its filer's account is closed", async () => {
    const { site, ada } = await filedByDesk();
    await ada.post('/requests/close', { username: 'hal', reason: 'Left' });
    expect((await site.lastMailTo('mia@example.org')).text).toContain('The account hal was closed.');
  });
});

test("a person's own requests wait while they are locked", async () => {
  const { site, gus, mia } = await startWithGroup();
  const desk = await signedIn(site, HELP_DESK);
  const email = `/requests/profilechange/${await fileEmailChange(site, mia, 'mia', 'new@example.org')}/approved`;
  await changeMembership(mia, { join: ['radar-user'] });
  const membership = `/requests/membership/${await pendingRequestId(gus)}/approved`;
  const approve = async () => [(await desk.post(email)).status, (await gus.post(membership)).status];

  await desk.post('/accounts/mia/lock', { comment: 'Stolen laptop' });
  expect(await approve()).toEqual([409, 409]);
  await desk.post('/accounts/mia/unlock');
  expect(await approve()).toEqual([200, 200]);
});

describe('a locked member of staff', () => {
  test('stays locked until a site admin agrees, if a site admin locked them', async () => {
    const { site, desk } = await siteWithMember();
    const ada = await signedIn(site, SITE_ADMIN);
    await addAccount(site, { username: 'bob', role: 'site-admin' });
    await ada.post('/accounts/bob/lock', { comment: 'Under inquiry' });
    const path = `/requests/unlock/${await fileUnlock(site, 'bob@example.org')}`;

    const error = "Only a site admin can undo a site admin's lock on a member of staff.";
    expect((await desk.get('/accounts/bob')).body.actions).not.toContain('unlock');
    expect((await desk.post('/accounts/bob/unlock')).body).toMatchObject({ code: 403, error });
    expect((await desk.get(path)).body).toMatchObject({ actions: ['deny'], refusal: error });
    expect((await desk.post(`${path}/approved`)).body).toMatchObject({ code: 403, error });
    expect((await ada.post(`${path}/approved`)).status).toBe(200);
  });

  test('can be unlocked by the help desk, if a rule locked them', async () => {
    const { site, desk } = await siteWithMember();
    const { id } = await addAccount(site, { username: 'bob', role: 'auditor' });
    await runChange(site.core, { actor: null, source: 'a rule' }, async (change) =>
      lockAccount(change, await accountById(change.db, id), 'Inactive'),
    );
    expect((await desk.post('/accounts/bob/unlock')).status).toBe(200);
  });
});

test('one request can be filed and cancelled 20 times in ten minutes, and others are not held up', async () => {
  const { site, mia } = await startWithGroup();
  for (let time = 0; time < 20; time++) {
    await changeMembership(mia, { join: ['radar-user'] });
    await mia.post(`/requests/mine/${await pendingRequestId(mia)}/cancel`);
  }
  expect((await changeMembership(mia, { join: ['radar-user'] })).status).toBe(429);
  expect(await site.mailTo('gus@example.org')).toHaveLength(20);
  expect((await mia.post('/requests/usergroup', groupRequest({ user_group: 'sonar' }))).status).toBe(200);
  site.clock.advance({ minutes: 10 });
  expect((await changeMembership(mia, { join: ['radar-user'] })).status).toBe(200);
});

describe('a hidden group', () => {
  test.for(['hidden', 'public', '', 'sonar-admin'])(
    'is not made public by the visibility %j',
    async (visibility) => {
      const { site } = await startWithGroup({ visibility: 'radar-admin' });
      const ada = await signedIn(site, SITE_ADMIN);
      const { body } = await ada.post('/usergroups/radar', {
        name: 'Radar',
        description: 'Ours.',
        visibility,
      });
      expect(body.fields).toEqual({ visibility: 'Must be site-approved, or radar-admin to hide the group.' });
      expect((await ada.get('/usergroups/radar')).body.visibility).toBe('radar-admin');
      const requested = await ada.post(
        '/requests/usergroup',
        groupRequest({ user_group: 'lidar', visibility }),
      );
      expect(requested.status).toBe(400);
    },
  );

  test('is not made for a requester who may no longer hide one', async () => {
    const { site, desk } = await siteWithMember();
    const ada = await signedIn(site, SITE_ADMIN);
    const bob = await signedIn(site, { username: 'bob', role: 'site-admin' });
    await bob.post('/requests/usergroup', groupRequest({ visibility: 'radar-admin' }));
    const approve = `/requests/usergroup/${(await desk.get('/requests/usergroup')).body.rows[0].id}/approved`;

    await ada.call('PUT', '/accounts/bob/roles', { role: 'site-admin', granted: false });
    const error = 'bob may no longer ask for a hidden group.';
    expect((await desk.post(approve)).body).toMatchObject({ code: 409, error });
    await ada.call('PUT', '/accounts/bob/roles', { role: 'site-admin', granted: true });
    expect((await desk.post(approve)).status).toBe(200);
  });

  test('has an id that is refused just as one that is only requested', async () => {
    const { gus, mia } = await startWithGroup({ visibility: 'radar-admin' });
    await gus.post('/requests/usergroup', groupRequest({ user_group: 'sonar' }));
    for (const user_group of ['RADAR', 'sonar']) {
      const { body } = await mia.post('/requests/usergroup', groupRequest({ user_group }));
      expect(body.fields).toEqual({ user_group: 'This ID is not available. Please choose another.' });
    }
  });
});
