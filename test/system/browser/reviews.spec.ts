import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test as base, confirm, fillIn, follow, press, signIn } from '#test/support/browser/browser.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { adminAndMember } from '#test/support/portal-people.ts';
import { startSlapd } from '#test/support/programs/slapd.ts';
import { importFile } from '#test/support/scenes/transfer.ts';

const test = base.extend<{ ldap: Awaited<ReturnType<typeof startSlapd>> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async ldap({}, provide) {
    const ldap = await startSlapd();
    await provide(ldap);
    await ldap.remove();
  },
});

test('a quarterly review runs from its start to its report, and its removals reach OpenLDAP', async ({
  startPortal,
  newPerson,
  smtp,
  ldap,
}) => {
  const portal = await startPortal({ settings: ldap.settings });
  const { ada, zoe } = await adminAndMember(portal, smtp);
  const members = ['kim', 'lee', 'sam'];
  const people = members.map((name) => `${name},Pat,Person,${name}@example.org`);
  await importFile(ada, 'accounts', ['username,first_name,last_name,email', ...people].join('\n'));
  await importFile(ada, 'groups', 'id,name,admins,services\nradar,Radar,zoe,jira');
  await importFile(
    ada,
    'memberships',
    ['group,username', ...members.map((name) => `radar,${name}`)].join('\n'),
  );
  const inDirectory = () => expect.poll(() => ldap.membersOf('radar-user'));
  await inDirectory().toEqual(['kim', 'lee', 'sam', 'zoe']);

  const admin = await newPerson(portal);
  await test.step('a site admin starts it', async () => {
    await admin.goto('/access-reviews');
    await signIn(admin, 'ada', ada.token);
    await follow(admin, 'Start Review');
    await fillIn(admin, { Name: 'Quarterly' });
    await admin.getByText('Chosen groups').click();
    await admin.getByRole('group', { name: 'Groups', exact: true }).getByText('radar').click();
    await admin.getByText('Remove the access').click();
    await admin.getByLabel('Repeat').selectOption('Every 3 months');
    await press(admin, 'Start Review');
    await press(admin, 'Keep zoe in radar');
    await expect(admin.getByText('Kept by ada')).toBeVisible();
  });

  await test.step("the group's admin follows her mail, and decides by keyboard", async () => {
    const reviewer = await newPerson(portal);
    await reviewer.goto(linkIn(await smtp.waitForMail('zoe@example.org', 'review access')).href);
    await signIn(reviewer, 'zoe', zoe.token);
    await reviewer.getByRole('button', { name: 'Keep kim in radar' }).focus();
    await reviewer.keyboard.press('k');
    await reviewer.keyboard.press('r');
    await expect(reviewer.getByLabel('Comment')).toBeFocused();
    await reviewer.keyboard.type('Left the project.\n');
    await expect(reviewer.getByRole('button', { name: 'Keep sam in radar' })).toBeFocused();
    await inDirectory().toEqual(['kim', 'sam', 'zoe']);
    await reviewer.reload();
    await expect(reviewer.getByText('1 left for you')).toBeVisible();
  });

  await test.step('closing removes the one whom no one confirmed', async () => {
    await press(admin, 'Close Now');
    await confirm(admin, 'Close Review');
    await inDirectory().toEqual(['kim', 'zoe']);
  });

  await test.step('the report is sealed, prints without the portal around it, and downloads', async () => {
    await expect.poll(async () => (await ada.get('/reviews/1/items')).text).not.toContain('"waiting"');
    await follow(admin, 'Report');
    await expect(admin.getByText(/as it was when audit record \d+ sealed it/)).toBeVisible();
    await expect(admin.getByRole('row', { name: /^lee/ })).toContainText(
      /reached the services.*zoe.*Left the project/,
    );
    await expect(admin.getByRole('row', { name: /^sam/ })).toContainText('Removed by silence');
    const download = admin.waitForEvent('download');
    await press(admin, 'Download CSV');
    expect(readFileSync(await (await download).path(), 'utf8')).toMatch(
      /sam,radar-user,,removed-by-silence,.*,reached,/,
    );

    await admin.emulateMedia({ media: 'print' });
    await admin.evaluate(() => document.documentElement.classList.add('dark'));
    await expect(admin.locator('html')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
    await expect(admin.getByRole('navigation', { name: 'Main' })).toBeHidden();
    await admin.screenshot({ path: test.info().outputPath('report-on-paper.png'), fullPage: true });
    expect((await portal.run(['audit', 'verify'])).stdout).toContain('1 closed access review');
    expect((await ada.get('/review-schedules')).body.rows).toMatchObject([
      { name: 'Quarterly', repeat_months: 3 },
    ]);
  });
});
