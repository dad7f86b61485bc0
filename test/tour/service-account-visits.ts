import type { Page } from '@playwright/test';
import { ADMIN } from '#test/demo/people.ts';
import { fillIn, press } from '#test/support/browser/browser.ts';
import type { Scene } from './scene.ts';
import { type Visit, withStates } from './visit.ts';

const pressing = (name: string) => (page: Page) => press(page, name);

export function serviceAccountVisits({ lead, group, serviceAccount: { username, name } }: Scene): Visit[] {
  const address = `/service-accounts/${username}`;
  const ownerVisits: Visit[] = [
    {
      name: 'service-account-request',
      address: `/request-service-account/${group}`,
      title: 'Request a Service Account',
    },
    ...withStates(
      { name: 'service-account', address, title: name, shows: 'Read-only' },
      {
        edit: { act: pressing('Edit'), dialog: 'Purpose' },
        renew: { act: pressing('Renew'), dialog: 'for another year' },
        close: { act: pressing('Close Account'), dialog: 'cannot be undone' },
        join: { act: pressing('Add to a Group'), dialog: 'Group ID' },
        revoke: {
          act: (page) => page.getByRole('button', { name: /^Revoke the API key/ }).click(),
          dialog: 'from its next call on',
        },
        'new-key': { act: pressing('New Key'), shows: 'Days Until It Expires' },
        key: {
          async act(page) {
            await press(page, 'New Key');
            await fillIn(page, { 'Key Name': 'Deployments' });
            await press(page, 'Create Key');
          },
          shows: 'Copy it now',
        },
      },
    ),
    { name: 'service-account-tokens', address: `${address}/tokens`, title: `Tokens of ${username}` },
    { name: 'service-account-access', address: `${address}/access`, title: `Access of ${username}` },
    {
      name: 'service-account-membership',
      address: `${address}/groups/guild`,
      title: `Request Membership: guild for ${username}`,
    },
  ];
  const adminVisits: Visit[] = [
    {
      name: 'service-accounts',
      address: '/service-accounts',
      title: 'Service Accounts',
      shows: 'staff-feed',
    },
    { name: 'service-accounts-add', address: '/add-service-account', title: 'New Service Account' },
    { name: 'account-of-service', address: `/manage-accounts/${username}`, title: `${name} (${username})` },
  ];
  return [
    ...ownerVisits.map((visit) => ({ ...visit, as: lead.username })),
    ...adminVisits.map((visit) => ({ ...visit, as: ADMIN })),
  ];
}
