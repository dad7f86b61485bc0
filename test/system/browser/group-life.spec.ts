import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import {
  confirm,
  createAdmin,
  expectPresentable,
  fillIn,
  follow,
  press,
  signIn,
  test,
} from '#test/support/browser/browser.ts';
import { chooseMethod } from '#test/support/browser/method-steps.ts';
import { ROOT } from '#test/support/doubles/pki.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import { application } from '#test/support/personas.ts';

test("a group's whole life, from its request to a member leaving", async ({
  startPortal,
  newPerson,
  smtp,
}) => {
  // DoD is offered only on a site with certificates.
  const authorities = test.info().outputPath('authorities.pem');
  writeFileSync(authorities, ROOT.pem);
  const portal = await startPortal({
    settings: { AUTH_METHODS: 'token,certificate', CERT_CA_FILE: authorities, CERT_PROXIES: LOOPBACK },
  });
  const tokens: Record<string, string> = { ada: await createAdmin(portal) };
  const staff = portal.visitor();
  await staff.signIn('ada', tokens.ada);
  for (const [username, first_name, last_name] of [
    ['gus', 'Gus', 'Lindqvist'],
    ['mia', 'Mia', 'Reyes'],
  ]) {
    const email = `${username}@example.org`;
    await portal
      .visitor()
      .postSolved(
        '/requests/new',
        application({ username, first_name, last_name, email, sponsorEmail: 'sponsor@example.org' }),
      );
    await staff.post(`/requests/new/${(await staff.get('/requests/new')).body.rows[0].id}/approved`);
    const bearer = codeIn(await smtp.waitForMail(email, 'approved'));
    tokens[username] = (await portal.visitor().post('/accounts/credentials/reset', {}, { bearer })).body.ok;
  }
  const arrive = async (username: string, address: string) => {
    const page = await newPerson(portal);
    await page.goto(address);
    await chooseMethod(page, 'Token Authentication');
    await signIn(page, username, tokens[username]);
    return page;
  };

  const gus = await arrive('gus', '/groups');
  await test.step('a member requests a group', async () => {
    await follow(gus, 'Request A New Group');
    await fillIn(gus, {
      Identifier: 'radar',
      Name: 'Radar (East), #2',
      Description: 'The radar simulator and its test ranges.',
      'Additional Permission Groups': 'radar-release',
      Reason: 'A new project under contract N-1234.',
    });
    for (const service of ['Artifactory', 'Jira'])
      await gus.getByRole('group', { name: 'Services' }).getByText(service, { exact: true }).click();
    await press(gus, 'Submit Request');
    await expect(gus.getByText('Request for the new group radar sent.')).toBeVisible();
  });

  await test.step('staff approve it', async () => {
    const ada = await arrive(
      'ada',
      linkIn(await smtp.waitForMail('ada@example.org', 'new group radar')).href,
    );
    await expect(ada.getByText('gus becomes its admin')).toBeVisible();
    await press(ada, 'Approve');
    await confirm(ada, 'Approve');
    await expect(ada.getByText('New user group radar created.')).toBeVisible();
    await ada.getByRole('navigation').getByRole('link', { name: 'Groups', exact: true }).click();
    await expect(ada.getByRole('table')).toContainText('radar');
  });

  const mia = await arrive('mia', '/groups');
  await test.step('another member asks to join', async () => {
    await follow(mia, 'Request Membership');
    await mia.getByLabel('Role').selectOption('Team');
    await mia.getByLabel('Artifactory').selectOption('Write');
    await mia.getByText('radar-release').click();
    await fillIn(mia, { Reason: 'I maintain the signal model.' });
    await press(mia, 'Submit Membership Request');
    await expect(mia.getByText('Request pending')).toBeVisible();
  });

  await test.step("the group's admin decides, and looks after the group", async () => {
    await smtp.waitForMail('gus@example.org', "Mia Reyes's membership");
    await gus.reload();
    await follow(gus, 'Membership Requests 1 waiting');
    await expect(gus.getByRole('table')).toContainText('mia');
    await follow(gus, '[details]');
    await expect(gus.getByText('Artifactory: from None to Write')).toBeVisible();
    await press(gus, 'Approve');
    await confirm(gus, 'Approve');
    await expect(gus.getByText('There are no requests open at this time.')).toBeVisible();

    await gus.goto('/group-administration/radar');
    await expect(gus.getByRole('table', { name: 'Members' })).toContainText('artifactsWrite');
    await follow(gus, 'Add User');
    await fillIn(gus, { Search: 'example' });
    await press(gus, 'Search');
    await expect(gus.getByRole('link', { name: 'Add ada' })).toBeVisible();
    await gus.goto('/edit-usergroup-details/radar');
    await gus.getByText('DoD: US DoD').click();
    await expect(gus.getByText('No admin would stay')).toBeVisible();
    await expectPresentable(gus, 'group-edit');
  });

  await test.step('the member leaves', async () => {
    await smtp.waitForMail('mia@example.org', 'Your request was approved');
    await mia.reload();
    await expect(mia.getByText('You are a member of all available groups')).toBeVisible();
    await expectPresentable(mia, 'groups-member');
    await follow(mia, 'view/edit membership');
    await press(mia, 'leave group');
    await confirm(mia, 'Leave');
    await expect(mia.getByText('You left the radar user group.')).toBeVisible();
    await expect(mia.getByText('You are not a member of any available group.')).toBeVisible();
  });
});
