import { dayAfter } from '#model/days.ts';
import { ok } from '#test/demo/cast.ts';
import { press } from '#test/support/browser/browser.ts';
import type { Scene } from './scene.ts';
import type { Visit } from './visit.ts';

/** The member stands in for the group's admin, which the visits to Groups and to the group's page show too. */
export async function noticeVisits({ site, cast, lead, member, group, groupName }: Scene): Promise<Visit[]> {
  const now = site.core.clock();
  const term = { person: member.username, starts_on: dayAfter(now, 0), ends_on: dayAfter(now, 14) };
  await ok((await cast.as(lead.username)).post(`/usergroups/${group}/stand-ins`, term));
  return [
    { name: 'mail-settings', as: member.username, address: '/mail-settings', title: 'Mail Settings' },
    {
      name: 'group-name-stand-in',
      as: lead.username,
      address: `/group-administration/${group}`,
      title: groupName,
      act: (page) => press(page, 'Name a Stand-in'),
      dialog: 'They need not be a member',
    },
  ];
}
