import { fireEvent, screen, waitFor } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addGroup, addMember, startWithGroup } from '#test/support/scenes/groups.ts';
import { setRenewalDue, siteWithMember } from '#test/support/scenes/self-service.ts';
import { GITEA, put } from '#test/support/scenes/single-sign-on.ts';
import {
  expectLink,
  expectText,
  field,
  press,
  renderApp,
  signInOnScreen,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

const RETURN = '/oidc/interaction/abc';
const QUERY = `redirect=${encodeURIComponent(RETURN)}`;
const wholeReturn = () => window.location.origin + RETURN;

const returnToTab = () => fireEvent(document, new Event('visibilitychange'));

function watchPageLoads() {
  const assign = vi.spyOn(window.location, 'assign').mockImplementation(() => undefined);
  return { assign, expectReturn: () => waitFor(() => expect(assign.mock.calls).toEqual([[wholeReturn()]])) };
}

async function siteWithGitea(subscription: string) {
  const started = await startWithGroup();
  const ada = await signedIn(started.site, SITE_ADMIN);
  await put(ada, '/services/gitea', { ...GITEA, subscription });
  return { ...started, ada };
}

test('someone who is signed in goes straight back to the single sign-on', async () => {
  const { expectReturn } = watchPageLoads();
  await renderApp((await siteWithMember()).mia, `/login?${QUERY}`);
  await expectReturn();
});

test('a service that wants a new sign-in gets one, and the person is told why', async () => {
  const { assign, expectReturn } = watchPageLoads();
  const mia = await signedIn(await startSite(), MEMBER);
  await renderApp(mia, `/login?${QUERY}&again=1`);
  await expectText('wants to be sure that it is you');
  expect(assign).not.toHaveBeenCalled();
  await signInOnScreen('mia', mia.account.token);
  await expectReturn();
});

test('a due renewal leads back to the single sign-on once it is made', async () => {
  const { assign, expectReturn } = watchPageLoads();
  const { site, mia } = await siteWithMember();
  await setRenewalDue(site, 'mia', 0);
  await renderApp(mia, `/renew-account?${QUERY}`);
  await tick('I certify that I have read the roles and responsibilities.');
  expect(assign).not.toHaveBeenCalled();
  await press('Renew Account');
  await expectReturn();
  expect(window.location.pathname).toBe('/renew-account');
});

test('a missing subscription is named, and the way back is no router navigation', async () => {
  const { mia } = await siteWithGitea('open');
  await renderApp(mia, `/subscriptions?${QUERY}&service=gitea`);
  await expectText('you are not subscribed to Gitea.');
  await tick('Gitea');
  await expectLink('Continue to Gitea', wholeReturn());
  let isLeftToBrowser = false;
  const watch = (event: Event) => {
    isLeftToBrowser = !event.defaultPrevented;
    event.preventDefault();
  };
  document.addEventListener('click', watch, { once: true });
  fireEvent.click(screen.getByRole('link', { name: 'Continue to Gitea' }));
  expect(isLeftToBrowser).toBe(true);
});

test('a group-only service names the groups that offer it and that can be found, and leads back after one is joined', async () => {
  const { site, mia } = await siteWithGitea('group');
  await addGroup(site, 'sonar', 'gus', { services: ['gitea'] });
  await addGroup(site, 'secret', 'gus', { services: ['gitea'], visibility: 'secret-admin' });
  await renderApp(mia, `/subscriptions?${QUERY}&service=gitea`);
  await expectText('join a group that offers it: The sonar project.');
  await expectLink('The sonar project', '/request-membership/sonar');
  await addMember(site, 'sonar', 'mia', 'user');
  returnToTab();
  await expectLink('Continue to Gitea', wholeReturn());
});

test("an open tab follows someone else's edit of the catalogue", async () => {
  const { mia, ada } = await siteWithGitea('open');
  await renderApp(mia, '/subscriptions');
  await field('Gitea');
  await put(ada, '/services/gitea', { label: 'Forgejo' });
  returnToTab();
  expect(await field('Forgejo')).toBeEnabled();
});
