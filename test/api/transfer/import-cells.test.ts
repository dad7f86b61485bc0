import { expect, test } from 'vitest';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addGroup } from '#test/support/scenes/groups.ts';
import { crowd, exportFile, importFile } from '#test/support/scenes/transfer.ts';
import { startSite } from '#test/support/site.ts';

async function start() {
  const site = await startSite();
  const admin = await signedIn(site, SITE_ADMIN);
  await importFile(admin, 'accounts', crowd(3));
  await addGroup(site, 'radar', 'ada');
  const check = async (records: string, ...lines: string[]) =>
    (await importFile(admin, records, lines.join('\n'), { dry_run: true })).body;
  return { admin, check };
}

const datedMembers = (dates: string[]) => [
  'group;username;ends_on',
  ...dates.map((date, index) => `radar;user${index};${date}`),
];

test('a date is read in every spelling that is certain', async () => {
  const { check } = await start();
  const spellings = `2047-06-30|6/30/2047|30.06.2047|30/06/2047|30.6.47|6/30/47|2047/6/30|20470630|30-Jun-47|30 June 2047
June 30, 2047|Sunday, June 30th, 2047|2047-06-30T23:00:00Z|2047-06-30 00:00:00|6/30/2047 12:00:00 AM`;
  for (const date of spellings.split(/[|\n]/)) {
    const { problems, preview } = await check('memberships', ...datedMembers([date]));
    expect.soft([problems.first, preview.rows], date).toEqual([[], [['radar', 'user0', '2047-06-30']]]);
  }
});

test('a later date in the column tells whether the day or the month comes first', async () => {
  const { admin, check } = await start();
  const { preview } = await check('memberships', ...datedMembers(['01/02/2047', '30/06/2047']));
  expect(preview.rows[0][2]).toBe('2047-02-01');
  await importFile(admin, 'memberships', datedMembers(['01/02/2047', '06/30/2047', 'Never']).join('\n'));
  expect(await exportFile(admin, 'memberships')).toContain(
    'radar,user0,user,,2047-01-02\r\nradar,user1,user,,2047-06-30\r\nradar,user2,user,,\r\n',
  );
});

test('a date that could be two days, or none, is a problem, and nothing is written', async () => {
  const { admin } = await start();
  const cases: [string[], string][] = [
    [['01/02/2047', '2047-06-30'], 'could be 1 February 2047 or 2 January 2047, and no other date'],
    [['01/02/2047', '30.06.2047'], 'no other date in the column tells which'],
    [['01/02/2047', '30/06/2047', '06/30/2047'], 'the column has dates in more than one order'],
    [['30/06/27'], 'could be 30 June 2027 or 27 June 2030'],
    [['12/31/99'], 'could be 31 December 1999 or 31 December 2099, and its year has only two digits'],
    [['1-Jan-70'], 'could be 1 January 1970 or 1 January 2070'],
    [['04/31/2047'], 'is not a date'],
    [['June 2047'], 'is not a date'],
    [['53873'], 'is not a date'],
  ];
  for (const [dates, cause] of cases) {
    expect.soft((await importFile(admin, 'memberships', datedMembers(dates).join('\n'))).body).toMatchObject({
      added: 0,
      problems: { first: [{ row: 2, column: 'ends_on', cause: expect.stringContaining(cause) }] },
    });
  }
});

test('a whole number is read as a spreadsheet saves it, unless it could be another', async () => {
  const { check } = await start();
  const rows = (...days: string[]) => days.map((cell, index) => `g${index};Group;ada;${cell}`);
  const header = 'id;name;admins;max_membership_days';
  const { preview } = await check(
    'groups',
    header,
    ...rows('365.0', '3,65E+02', '1,095', '1.095', '1 095,0'),
  );
  expect(preview.rows.map((cells) => cells[3])).toEqual(['365', '365', '1095', '1095', '1095']);
  expect((await check('groups', header, ...rows('1.000', '36.5'))).problems.total).toBe(2);
});

test('a member or an admin may be given by address, and is still only one person', async () => {
  const { admin, check } = await start();
  await importFile(admin, 'groups', 'id,name,admins\nsonar,Sonar,User0@example.org user0');
  const members = 'Group,Member\nsonar,USER1@example.org\nsonar,user1\nsonar,CORP\\user2';
  expect((await importFile(admin, 'memberships', members)).body).toMatchObject({ added: 2, unchanged: 1 });
  expect(await exportFile(admin, 'memberships')).toContain(
    'sonar,user0,admin,,\r\nsonar,user1,user,,\r\nsonar,user2,user,,\r\n',
  );
  expect(
    (await check('memberships', 'Group,Member Email', 'sonar,user1@other.example.org')).problems.first,
  ).toEqual([
    { row: 2, column: 'Member Email', cause: expect.stringContaining('No open account has the address') },
  ]);
});

test('the preview shows all that a row grants, and counts it for the whole file', async () => {
  const { check } = await start();
  expect(
    await check(
      'memberships',
      'group,member,role,permissions,until',
      'radar,user0,Owner,radar-ops,30.06.2047',
      'radar,user1',
    ),
  ).toMatchObject({
    preview: {
      columns: ['group', 'username', 'role', 'permission_groups', 'ends_on'],
      rows: [
        ['radar', 'user0', 'admin', 'radar-ops', '2047-06-30'],
        ['radar', 'user1', '', '', ''],
      ],
    },
    tally: [
      { label: 'as admin', count: 1 },
      { label: 'with an end date', count: 1 },
      { label: 'as user', count: 1 },
    ],
  });
  expect(await check('groups', 'id,name,admins,private,open', 'sonar,Sonar,ada,FALSE,1.0')).toMatchObject({
    preview: {
      columns: ['id', 'name', 'admins', 'open_access', 'hidden'],
      rows: [['sonar', 'Sonar', 'ada', 'yes', 'no']],
    },
    tally: [{ label: 'visible to all' }, { label: 'with open access' }],
  });
});

test('a list of more than 1,000 items is refused', async () => {
  const { check } = await start();
  const { problems } = await check('groups', 'id,name,admins', `sonar,Sonar,${'ada '.repeat(1001)}`);
  expect(problems.first).toEqual([{ row: 2, column: 'admins', cause: 'Must have at most 1000 items' }]);
});
