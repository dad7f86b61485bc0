import { expect, test } from 'vitest';
import { HELP_DESK, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import {
  giveCertificate,
  groupRequest,
  heldBy,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { startSite } from '#test/support/site.ts';

test('an approved request makes the group as asked, with the requester as its admin', async () => {
  const site = await startSite();
  const [mia, hal] = [await signedIn(site, MEMBER), await signedIn(site, HELP_DESK)];
  const asked = {
    name: 'Radar (East), #2',
    services: ['jira', 'artifactory'],
    groups: ' radar-ops , radar-QA_2',
    domain: 'OTHER',
  };
  await mia.post('/requests/usergroup', groupRequest(asked));
  expect((await mia.get('/usergroups/radar')).status).toBe(404);
  expect((await hal.get('/requests')).body.total_usergroup).toBe(1);
  expect((await site.lastMailTo('hal@example.org')).subject).toContain('the new group radar');

  await hal.post(`/requests/usergroup/${await pendingRequestId(hal, 'usergroup')}/approved`);
  expect((await mia.get('/usergroups/RADAR')).body).toMatchObject({
    id: 'radar',
    name: 'Radar (East), #2',
    domain: 'TRMC',
    open_access: false,
    memberConstraint: 'None',
    visibility: 'site-approved',
    services: ['artifactory', 'jira'],
    groups: ['radar-ops', 'radar-QA_2'],
    permissions: expect.arrayContaining(['ADJUDICATE_MEMBERSHIP_REQUEST', 'EDIT_USER_GROUP']),
  });
  expect(await heldBy(site, 'mia')).toEqual(['radar-admin']);
  expect((await site.lastMailTo('mia@example.org')).subject).toContain('approved');
});

test('each field rule gives its message at its field, and files nothing', async () => {
  const mia = await signedIn(await startSite({ settings: { SERVICES: 'jira' } }), MEMBER);
  const cases: [object, string, string][] = [
    [{ user_group: 'r' }, 'user_group', 'ID must be at least 2 characters long.'],
    [{ user_group: '2radar' }, 'user_group', 'ID must start with a letter.'],
    [{ user_group: 'ra-dar' }, 'user_group', 'ID can only contain letters, numbers, and underscores.'],
    [{ user_group: 'r'.repeat(33) }, 'user_group', 'Must be less than 32 characters (33/32)'],
    [{ user_group: 'Jenkins' }, 'user_group', 'The group Jenkins is reserved and cannot be created.'],
    [{ user_group: 'none' }, 'user_group', 'The group none is reserved and cannot be created.'],
    [{ name: ' ' }, 'name', 'Please enter a group name.'],
    [{ description: undefined }, 'description', 'Please enter a description.'],
    [{ reason: '' }, 'reason', 'Please enter a reason for this request.'],
    [
      { groups: ['sonar-ops'] },
      'groups',
      'Special permission groups for this group must be prefixed with radar.',
    ],
    [
      { groups: ['radar-o p'] },
      'groups',
      'Only alphanumeric, hyphen, and underscore characters are allowed.',
    ],
    [{ groups: ['radar-ADMIN'] }, 'groups', 'The group radar-ADMIN is reserved and cannot be created.'],
    [
      { groups: ['radar-jenkinsAdmin'] },
      'groups',
      'The group radar-jenkinsAdmin is reserved and cannot be created.',
    ],
    [
      { groups: 'radar-notification-low' },
      'groups',
      'The group radar-notification-low is reserved and cannot be created.',
    ],
    [
      { groups: 'radar-ops,radar-OPS' },
      'groups',
      'The group radar-OPS already exists and cannot be created.',
    ],
    [
      { groups: Array.from({ length: 5000 }, (_, n) => `radar-${n}`) },
      'groups',
      'A group can have at most 100 additional permission groups.',
    ],
    [
      { open_access: true, memberConstraint: 'DoD' },
      'memberConstraint',
      'Open access groups cannot require DoD PKI authentication.',
    ],
    [{ services: ['bitbucket'] }, 'services.0', 'This site does not offer that service'],
  ];
  for (const [sent, field, message] of cases) {
    const { status, body } = await mia.post('/requests/usergroup', groupRequest({ ...sent }));
    expect({ status, fields: body.fields }).toEqual({ status: 400, fields: { [field]: message } });
  }
  expect((await mia.get('/requests/usergroup')).body.rows).toEqual([]);
});

test('an id is taken whatever its case, by a group or by a pending request, and a denial frees it', async () => {
  const { site, gus, mia } = await startWithGroup();
  const hal = await signedIn(site, HELP_DESK);
  const ask = async (caller: typeof mia, id: string) =>
    (await caller.post('/requests/usergroup', groupRequest({ user_group: id }))).body;
  expect(await ask(mia, 'Radar')).toMatchObject({
    code: 409,
    fields: { user_group: 'The group Radar already exists and cannot be created.' },
  });
  const together = await Promise.all([ask(mia, 'sonar'), ask(gus, 'SONAR')]);
  expect(together.map(({ code }) => code).toSorted((left, right) => left - right)).toEqual([200, 409]);

  const id = await pendingRequestId(hal, 'usergroup');
  await hal.post(`/requests/usergroup/${id}/denied`);
  expect((await hal.post(`/requests/usergroup/${id}/approved`)).body.error).toBe(
    'This request has already been denied by hal.',
  );
  expect(await ask(mia, 'sonar')).toEqual({ code: 200 });
});

test('visibility is ignored without HIDDEN_GROUP', async () => {
  const site = await startSite();
  const [mia, ada] = [await signedIn(site, MEMBER), await signedIn(site, SITE_ADMIN)];
  await mia.post('/requests/usergroup', groupRequest({ visibility: 'radar-admin' }));
  await ada.post('/requests/usergroup', groupRequest({ user_group: 'sonar', visibility: 'sonar-admin' }));
  expect((await ada.get('/requests/usergroup')).body.rows).toMatchObject([
    { visibility: 'site-approved' },
    { visibility: 'sonar-admin' },
  ]);
});

test('staff do not decide their own group request while a colleague could', async () => {
  const site = await startSite();
  const [hal, ada] = [await signedIn(site, HELP_DESK), await signedIn(site, SITE_ADMIN)];
  await hal.post('/requests/usergroup', groupRequest());
  const path = `/requests/usergroup/${await pendingRequestId(hal, 'usergroup')}/approved`;
  expect((await hal.post(path)).status).toBe(403);
  expect((await ada.post(path, { comment: 'x'.repeat(151) })).body.fields).toEqual({
    comment: 'Must be less than 150 characters (151/150)',
  });
  expect((await ada.post(path)).status).toBe(200);
});

test('a DoD group needs a requester with a certificate, at filing and again at approval', async () => {
  const site = await startSite();
  const [mia, hal] = [await signedIn(site, MEMBER), await signedIn(site, HELP_DESK)];
  const dod = groupRequest({ memberConstraint: 'DoD' });
  expect((await mia.post('/requests/usergroup', dod)).body.fields).toEqual({
    memberConstraint: 'mia would be its admin, and does not use DoD PKI authentication.',
  });
  await giveCertificate(site, 'mia');
  expect((await mia.post('/requests/usergroup', dod)).status).toBe(200);

  await site.db.updateTable('accounts').set({ authentication_type: 'token' }).execute();
  expect(
    (await hal.post(`/requests/usergroup/${await pendingRequestId(hal, 'usergroup')}/approved`)).status,
  ).toBe(409);
  expect((await hal.get('/usergroups/radar')).status).toBe(404);
});
