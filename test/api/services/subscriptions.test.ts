import { expect, test } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { addGroup, addMember, changeMembership } from '#test/support/scenes/groups.ts';
import { siteWithArtifactWriter, siteWithMember } from '#test/support/scenes/self-service.ts';

const set = (caller: Caller, service: string, subscribed: unknown) =>
  caller.call('PUT', '/subscriptions/mia', { service, subscribed });

test('a subscription starts and ends at once, and repeating a change records nothing', async () => {
  const { mia, desk } = await siteWithMember();
  await Promise.all([set(mia, 'jira', true), set(mia, 'jira', true)]);
  await set(mia, 'bitbucket', true);
  expect((await mia.get('/subscriptions/mia')).body.direct).toEqual(['bitbucket', 'jira']);
  await set(desk, 'jira', false);
  expect((await mia.get('/subscriptions/mia')).body).toEqual({
    direct: ['bitbucket'],
    nested: [],
    nested_through: {},
  });
  expect((await desk.get('/accounts/mia')).body.updates.slice(2)).toMatchObject([
    { username: 'mia', comment: 'Subscribed to Jira.' },
    { username: 'mia', comment: 'Subscribed to Bitbucket.' },
    { username: 'hal', comment: 'Unsubscribed from Jira.' },
  ]);
});

test("a group's services are inherited, name their groups, cannot be changed, and end with the membership", async () => {
  const { site, mia } = await siteWithArtifactWriter();
  await addGroup(site, 'sonar', 'gus', { services: ['jira'] });
  await addMember(site, 'sonar', 'mia', 'user');
  expect((await mia.get('/subscriptions/mia')).body).toEqual({
    direct: [],
    nested: ['artifactory', 'jira'],
    nested_through: { artifactory: ['radar'], jira: ['radar', 'sonar'] },
  });
  expect((await set(mia, 'jira', false)).body).toMatchObject({
    code: 409,
    error: expect.stringContaining('radar, sonar'),
  });
  await changeMembership(mia, { leave: ['radar-team', 'radar-artifactsWrite'], updateIntent: 'leave' });
  expect((await mia.get('/subscriptions/mia')).body.nested_through).toEqual({ jira: ['sonar'] });
});

test('the groups that give a service are in the order of their ids, whatever the role or the day of joining', async () => {
  const { site, mia } = await siteWithArtifactWriter();
  await addGroup(site, 'zenith', 'mia');
  await addGroup(site, 'acorn', 'gus');
  await addMember(site, 'acorn', 'mia', 'user');
  expect((await mia.get('/subscriptions/mia')).body.nested_through.jira).toEqual([
    'acorn',
    'radar',
    'zenith',
  ]);
});

test('only the services that the site offers are listed or can be chosen, and only with a boolean', async () => {
  const { mia } = await siteWithArtifactWriter({ settings: { SERVICES: 'jira,jenkins' } });
  expect((await mia.get('/subscriptions/mia')).body.nested).toEqual(['jira']);
  expect((await set(mia, 'bitbucket', true)).body.fields).toEqual({
    service: 'This site does not offer that service',
  });
  expect((await set(mia, 'jenkins', 'false')).status).toBe(400);
});
