import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import { addAccount, HELP_DESK, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { cardSettings } from '#test/support/scenes/cards.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  giveCertificate,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectFieldError,
  expectLink,
  expectText,
  field,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  select,
  signInOnScreen,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

const section = (name: string) => screen.findByRole('region', { name });
const TYPED_GROUP = {
  Identifier: 'sonar',
  Name: 'Sonar',
  Description: 'Under water.',
  Reason: 'A new project.',
};

describe('the groups page', () => {
  test('offers each group the right way in, and filters every section', async () => {
    const { site, mia } = await startWithGroup();
    await addGroup(site, 'atlas', 'mia');
    await addGroup(site, 'sonar', 'gus');
    await addGroup(site, 'vault', 'gus', { memberConstraint: 'DoD' });
    await changeMembership(mia, { join: ['radar-user'] });
    await renderApp(mia, '/groups');
    await expectLink('administer members', '/group-administration/atlas');
    await expectLink('view/edit membership', '/change-membership/atlas/mia');
    await expectText('All about radar.Request pending');
    await expectText('All about vault.Requires DoD PKI authentication');
    await expectLink('Request Membership', '/request-membership/sonar/mia');
    expect(screen.queryByText('Manage All Groups')).toBeNull();

    await fillIn({ 'Filter groups': 'SON' });
    await press('Search');
    await within(await section('Member of')).findByText('No results found.');
    await waitFor(() => expect(screen.queryByText('Request pending')).toBeNull());
  });

  test('says so when a section is empty', async () => {
    await renderApp(await signedIn(await startSite(), MEMBER), '/groups');
    await expectText('You are not a member of any available group.');
    await expectText('You are a member of all available groups');
  });

  test('shows staff every group, with the constraint where certificates are supported', async () => {
    const { site } = await startWithGroup(
      { visibility: 'radar-admin', memberConstraint: 'DoD' },
      { settings: { AUTH_METHODS: 'token,certificate' } },
    );
    await renderApp(await signedIn(site, SITE_ADMIN), '/groups');
    const table = await screen.findByRole('table');
    expect(table).toHaveTextContent(
      'Membership ConstraintradarThe radar projectAll about radar.TRMCradar-adminNocertificate',
    );
    await expectLink('radar', '/group-administration/radar', table);
  });
});

describe('the group form', () => {
  test('applies its rules, and its request is approved from the shared queue', async () => {
    const { site, mia } = await startWithGroup({}, { settings: cardSettings() });
    const { unmount } = await renderApp(mia, '/request-user-group');
    await fillIn({ ...TYPED_GROUP, Identifier: 'RADAR', 'Additional Permission Groups': 'qa' });
    expect(screen.queryByText('Visibility')).toBeNull();
    await tick('Open access');
    await tick('DoD: US DoD PKI authentication is required');
    await press('Submit Request');
    await expectFieldError(
      'Additional Permission Groups',
      'Special permission groups for this group must be prefixed with RADAR.',
    );
    await expectText('Open access groups cannot require DoD PKI authentication.');
    await tick('Open access');
    await waitFor(async () => expect(await field('Open access')).toBeDisabled());

    await tick('None: no authentication requirements');
    await fillIn({ 'Additional Permission Groups': '' });
    await press('Submit Request');
    await expectFieldError('Identifier', 'The group RADAR already exists and cannot be created.');
    await fillIn({ Identifier: 'sonar', 'Additional Permission Groups': 'sonar-qa, sonar-ops' });
    await tick('Jenkins');
    await press('Submit Request');
    await expectText('Request for the new group sonar sent.');
    unmount();

    await renderApp(await signedIn(site, HELP_DESK), '/list-user-group-requests');
    await follow('[details]');
    await expectText('ServicesJenkinsAdditional Permission Groupssonar-qa, sonar-ops');
    await press('Approve');
    await pressInDialog('Approve');
    await expectText('New user group sonar created.');
  });

  test('on edit locks the id and held services, and names who a DoD constraint would remove', async () => {
    const { site, gus } = await startWithGroup({}, { settings: cardSettings() });
    await giveCertificate(site, 'gus');
    await addMember(site, 'radar', 'mia', 'user');
    const { calls } = await renderApp(gus, '/edit-usergroup-details/radar');
    expect(await field('Identifier')).toBeDisabled();
    expect(await field('Jira')).toBeDisabled();
    expect(await field('Jira')).toBeChecked();
    await tick('Jenkins');
    await tick('DoD: US DoD PKI authentication is required');
    await expectText(
      'Changing Membership Constraint to DoD PKI authentication may result in members being removed from this group.',
    );
    await expectText('1 member would be removed and told by mail: Mia Member (mia)');
    await press('Save Changes');
    await expectAddress('/group-administration/radar');
    expect(calls.find(({ method }) => method === 'POST')?.body).toMatchObject({
      services: ['jenkins'],
      memberConstraint: 'DoD',
    });
  });

  test.for([
    ['the same person', 'mia', 'Sonar'],
    ['another person', 'gus', ''],
  ] as const)(
    'half filled when the sign-in lapses: its draft is back for mia alone, and nothing is sent (%s)',
    async ([, username, name]) => {
      const { site, gus, mia } = await startWithGroup();
      await renderApp(mia, '/request-user-group');
      await fillIn(TYPED_GROUP);
      site.clock.advance({ minutes: 31 });
      await press('Submit Request');
      await signInOnScreen(username, (username === 'mia' ? mia : gus).account.token);
      await expectAddress('/request-user-group');
      const input = await field('Name');
      await waitFor(() => expect(input).toHaveValue(name));
      expect(sessionStorage).toHaveLength(0);
      expect(await site.db.selectFrom('requests').selectAll().execute()).toEqual([]);
    },
  );
});

describe('group administration', () => {
  test.for([
    '/group-administration/radar',
    '/edit-usergroup-details/radar',
    '/add-user-to-group/radar',
    '/request-membership/radar/gus',
    '/group-administration/radar/1',
  ])('sends a plain member from %s to their groups, and says why', async (path) => {
    const { site, mia } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'team');
    await renderApp(mia, path);
    await expectAddress('/groups');
    await expectText(
      path.endsWith('/1')
        ? 'could not be opened: Forbidden'
        : 'You do not have permission to open that page.',
    );
  });

  test.for(['/edit-usergroup-details', '/add-user-to-group'])(
    'leads from %s, which names no group, to the groups',
    async (path) => {
      await renderApp((await startWithGroup()).mia, path);
      await expectAddress('/groups');
    },
  );

  test('shows a load error in the page, with a capital', async () => {
    stageFailure('GET /usergroups/radar', refusal(503, 'the database is away'));
    await renderApp((await startWithGroup()).gus, '/group-administration/radar');
    await expectText('The database is away');
  });

  test('filters members by a field and a role', async () => {
    const { site, gus } = await startWithGroup();
    await addAccount(site, { username: 'tom', last_name: 'Member' });
    await addMember(site, 'radar', 'mia', 'team', 'ops');
    await addMember(site, 'radar', 'tom', 'user');
    await renderApp(gus, '/group-administration/radar');
    await expectText('No pending membership requests');
    await fillIn({ 'Filter members': 'memb' });
    await select('In', 'Last name');
    await select('Role', 'Team');
    await press('Filter');
    await waitFor(() => expect(screen.getAllByText('Change', { selector: 'a' })).toHaveLength(1));
    await expectLink('Change', '/request-membership/radar/mia');
  });

  test('goes on from the last member shown, though an earlier one has left meanwhile', async () => {
    const { site, gus } = await startWithGroup();
    for (let number = 10; number <= 40; number += 1) {
      await addAccount(site, { username: `p${number}`, last_name: 'Abbott' });
      await addMember(site, 'radar', `p${number}`, 'user');
    }
    await renderApp(gus, '/group-administration/radar');
    await expectText('p39');
    await addMember(site, 'radar', 'p10');
    fireEvent.click(screen.getAllByText('Next')[0]);
    await expectText('p40');
    await expectAddress('/group-administration/radar?start=30');
    expect(screen.queryByText('p39')).toBeNull();
  });

  test('tells the outcome of adding and deleting a permission group, and folds away those past six', async () => {
    const { gus } = await startWithGroup({ groups: [1, 2, 3, 4, 5, 6].map((number) => `radar-g${number}`) });
    await renderApp(gus, '/group-administration/radar');
    await fillIn({ 'New permission group': 'radar-G1' });
    await press('Add');
    await expectFieldError(
      'New permission group',
      'The group radar-G1 already exists and cannot be created.',
    );
    await fillIn({ 'New permission group': 'radar-qa' });
    await press('Add');
    await expectText('Permission group added.The radar-qa permission group has been added.');
    await press('Close');

    await press('Show 1 more');
    stageFailure('DELETE /usergroups/radar/permission-group/radar-qa', refusal(409, 'It is in use.'), true);
    for (const outcome of [
      'Could not delete permission group.It is in use.',
      'Permission group deleted.The radar-qa permission group has been deleted.',
    ]) {
      await press('Delete radar-qa');
      await pressInDialog('Delete');
      await expectText(outcome);
      await press('Close');
    }
  });
});
