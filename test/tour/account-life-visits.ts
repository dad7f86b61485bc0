import { press } from '#test/support/browser/browser.ts';
import type { Scene } from './scene.ts';
import type { Visit } from './visit.ts';

export function accountLifeVisits({ lead, member, group, groupName, invitation }: Scene): Visit[] {
  return [
    {
      name: 'invite-people',
      as: lead.username,
      address: `/group-administration/${group}`,
      title: groupName,
      act: (page) => press(page, 'Invite People'),
      dialog: 'Email Addresses',
    },
    {
      name: 'invited-application',
      address: `/request-account#secret=${invitation}`,
      title: 'Request an Account',
      shows: 'has invited you',
    },
    {
      name: 'close-account',
      as: member.username,
      address: '/close-account',
      title: 'Close My Account',
      shows: 'What you lose',
    },
  ];
}
