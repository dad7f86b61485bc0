import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { recordBackup } from '#server/store/site/checklist.ts';
import { addAccount } from '#test/support/personas.ts';
import { foundingAdmin } from '#test/support/scenes/checklist.ts';
import { CALLBACK } from '#test/support/scenes/single-sign-on.ts';
import { expectLink, expectText, follow, press, renderApp } from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

const CHECKLIST = { name: 'Finish Setting Up' };
const settings = { SMTP_URL: 'smtp://127.0.0.1:2525' };

test("a new site's admin sees what is done and where to do the rest, until they dismiss it", async () => {
  const ada = await foundingAdmin(await startSite({ settings }));
  await renderApp(ada, '/profile');
  const list = await screen.findByRole('region', CHECKLIST);
  await expectText('1 of 4 done.');
  const [mail, ...others] = within(list).getAllByRole('listitem');
  expect(mail).toHaveTextContent(/^Done: Connect a mail server$/);
  for (const step of others) expect(step).toHaveTextContent(/^To do: /);
  // Each leads to a page that the side bar has, so none can be a dead end.
  await press('Site');
  const pages = { 'Find their account': 'Manage Accounts', 'Choose or add a service': 'Services' };
  for (const [link, page] of Object.entries(pages))
    await expectLink(link, String(screen.getByRole('link', { name: page }).getAttribute('href')), list);
  expect(list).toHaveTextContent('gatehouse backup FILE');

  await press('Dismiss for Good');
  await waitFor(() => expect(list).not.toBeInTheDocument());
  expect((await ada.get('/checklist')).body.steps).toEqual([]);
});

test('the list goes away by itself when its last step is done', async () => {
  const site = await startSite({ settings });
  const ada = await foundingAdmin(site);
  await ada.post('/services/jira/client', { redirect_uris: [CALLBACK] });
  await addAccount(site, { username: 'bob', role: 'site-admin' });
  await renderApp(ada, '/profile');
  await expectText('3 of 4 done.');

  await recordBackup(site.db, site.clock.now());
  await follow('Overview');
  await expectText('Needs Attention');
  await waitFor(() => expect(screen.queryByRole('region', CHECKLIST)).toBeNull());
});
