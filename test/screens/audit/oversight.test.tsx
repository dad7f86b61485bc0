import { fireEvent, screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { MEMBER, signedIn } from '#test/support/personas.ts';
import { applyAs, siteWithApplication } from '#test/support/scenes/arrange.ts';
import { changeMembership, startWithGroup } from '#test/support/scenes/groups.ts';
import { siteWithArtifactWriter } from '#test/support/scenes/self-service.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import {
  expectAddress,
  expectFieldError,
  expectText,
  field,
  press,
  pressInDialog,
  renderApp,
  select,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';

test("an extension past the group's limit is refused at its field, and one within it is sent and not applied", async () => {
  const { site, gus, mia } = await startWithGroup({ max_membership_days: 30 });
  await changeMembership(gus, { username: 'mia', join: ['radar-user'], ends_on: inDays(site, 5) });
  await renderApp(mia, '/change-membership/radar');
  const askFor = async (days: number) => {
    fireEvent.change(await field('End Date'), { target: { value: inDays(site, days) } });
    await press('Submit Membership Request');
  };
  await askFor(31);
  await expectFieldError('End Date', 'lasts at most 30 days');
  await askFor(30);
  await expectText('Request to extend your membership of radar sent.');
});

test('only the ticked requests are decided, and the queue then shows them among the decided', async () => {
  const { site, desk } = await siteWithApplication();
  await applyAs(site, 'bea');
  await renderApp(desk, '/list-account-requests');
  await tick('Select bea');
  await press('Deny 1 Selected');
  await pressInDialog('Deny');
  await expectText('bea: denied');
  await pressInDialog('Close');
  await select('Show', 'Decided');
  await press('Search');
  await expectAddress('/list-account-requests?status=decided');
  await expectText('by hal');
  expect(screen.queryByText('zoe')).toBeNull();
  expect(screen.queryByText('Select all')).toBeNull();
});

test('the end of the absolute limit is announced with no offer to stay, and then leads to the sign-in', async () => {
  const site = await startSite({ settings: { SIGN_IN_HOURS: '1', IDLE_MINUTES: '90' } });
  await renderApp(await signedIn(site, MEMBER), '/my-access');
  await expectText('No access yet.');
  const comeBackAfter = (minutes: number) => {
    site.clock.advance({ minutes });
    fireEvent(document, new Event('visibilitychange'));
  };
  comeBackAfter(59);
  await expectText('cannot be extended');
  expect(screen.queryByText('Stay Signed In')).toBeNull();
  comeBackAfter(1);
  await waitFor(() => expect(window.location.pathname).toBe('/login'));
});

test('the access page says when the directory does not have that access yet', async () => {
  const { mia } = await siteWithArtifactWriter({ settings: await directoryAt() });
  await renderApp(mia, '/my-access');
  await expectText('includes radar-artifactsRead');
  await expectText('LDAP directory: not confirmed yet');
});
