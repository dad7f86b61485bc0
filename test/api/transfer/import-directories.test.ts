import { expect, test } from 'vitest';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { ACCOUNTS_HEADER as HEADER, importFile } from '#test/support/scenes/transfer.ts';
import { startSite } from '#test/support/site.ts';

/** Each has Wenjun, who may sign in, and Noé, who may not. */
const EXPORTS = {
  'Entra ID': `\uFEFFuserPrincipalName,displayName,surname,mail,givenName,objectId,userType,jobTitle,accountEnabled,usageLocation,streetAddress,state,country,city,postalCode,telephoneNumber
wli@corp.example.org,Wenjun Li,Li,wli@example.org,Wenjun (Wendy),5d1c,Member,Engineer,True,US,"Building 7, 1200 North Harbour View Boulevard
Suite 400",Rhode Island,United States of America,Newport,02840,x4411
nroux_example.org#EXT#@corp.onmicrosoft.com,Noé Roux/Perrin,,nroux@example.org,,77ab,Guest,,False,,,,,,,`,
  'Microsoft 365': `Block credential,City,Country/Region,Display name,First name,Last name,Licenses,Soft deletion time stamp,User principal name
False,Newport,United States,Wendy Li,Wenjun (Wendy),Li,E3,,wli@example.org
True,Lyon,France,Noé Roux,Noé,Roux/Perrin,,,nroux@example.org`,
  'Get-ADUser': `#TYPE Microsoft.ActiveDirectory.Management.ADUser
"DistinguishedName","EmailAddress","Enabled","GivenName","LockedOut","mail","Name","SamAccountName","sn","Surname","UserPrincipalName"
"CN=Wenjun Li,DC=corp","wli@example.org","True","Wenjun (Wendy)","False","wli@example.org","Wenjun Li","WLi","Li","Li","wenjun.li@corp.local"
"CN=Noé Roux,DC=corp","nroux@example.org","True","Noé","True","nroux@example.org","Noé Roux","NRoux","Roux/Perrin","Roux/Perrin","noe.roux@corp.local"`,
  csvde: `DN,objectClass,cn,sn,givenName,userAccountControl,accountExpires,sAMAccountName,mail
"CN=Wenjun Li,DC=corp",user,Wenjun Li,Li,Wenjun (Wendy),66048,9223372036854775807,wli,wli@example.org
"CN=Noe Roux,DC=corp",user,Noe Roux,Roux/Perrin,X'4e6fc3a9',66050,0,nroux,nroux@example.org`,
  Okta: `id,status,profile.login,profile.firstName,profile.lastName,profile.email,profile.secondEmail
00u1,PASSWORD_EXPIRED,wli@example.org,Wenjun (Wendy),Li,wli@example.org,
00u2,DEPROVISIONED,nroux@example.org,Noé,Roux/Perrin,nroux@example.org,`,
  'Google Workspace': `First Name [Required],Last Name [Required],Email Address [Required],Password [Required],Status [READ ONLY],Recovery Email,New Status [UPLOAD ONLY]
Wenjun (Wendy),Li,wli@example.org,****,Active,wendy@example.net,
Noé,Roux/Perrin,nroux@example.org,****,Suspended,,`,
  Keycloak: `id,username,firstName,lastName,email,emailVerified,enabled
"a1","wli","Wenjun (Wendy)","Li","wli@example.org",false,true
"b2","nroux","Noé","Roux/Perrin","nroux@example.org",true,false`,
  Crowd: `id,user_name,lower_user_name,active,first_name,last_name,display_name,email_address
1,wli,wli,T,Wenjun (Wendy),Li,Wendy Li,wli@example.org
2,nroux,nroux,F,Noé,Roux/Perrin,Noé Roux,nroux@example.org`,
  'a list of full names': `User,Login,Email,Status
Wenjun (Wendy) Li,CORP\\wli,wli@example.org,Active
"Roux/Perrin, Noé",CORP\\nroux,nroux@example.org,Deactivated`,
};

async function start() {
  const admin = await signedIn(await startSite(), SITE_ADMIN);
  const check = async (file: string, options = {}) =>
    (await importFile(admin, 'accounts', file, { dry_run: true, ...options })).body;
  return { admin, check };
}

test("each directory's export gives the same people, and the disabled one is locked", async () => {
  const { check } = await start();
  for (const [name, file] of Object.entries(EXPORTS)) {
    const { problems, preview, error } = await check(file);
    expect.soft(error ?? problems.first, name).toEqual([]);
    expect
      .soft(
        preview?.rows.map((cells) => cells.slice(0, 5)),
        name,
      )
      .toEqual([
        ['wli', 'Wenjun (Wendy)', 'Li', 'wli@example.org', 'active'],
        ['nroux', 'Noé', 'Roux/Perrin', 'nroux@example.org', 'locked'],
      ]);
  }
});

test('a disabled person is stored locked with the reason, and no contact detail blocks the file', async () => {
  const { admin } = await start();
  const { body } = await importFile(admin, 'accounts', EXPORTS['Entra ID']);
  expect(body.tally).toEqual([
    { label: 'active', count: 1 },
    { label: 'locked', count: 1 },
  ]);
  expect(body.notes.first).toEqual(
    expect.arrayContaining([
      { row: 1, column: 'userPrincipalName', cause: 'Gives username, which has no column.' },
      { row: 2, column: 'telephoneNumber', cause: '"x4411" is not valid, and is not imported.' },
      { row: 3, column: 'displayName', cause: 'Gives last_name: "Roux/Perrin"' },
    ]),
  );
  expect((await admin.get('/accounts/nroux')).body).toMatchObject({
    status: 'locked',
    updates: [
      {
        comment: expect.stringContaining('It is locked because the file has "False" under "accountEnabled".'),
      },
    ],
  });
  expect((await admin.get('/accounts/wli')).body.address).toMatchObject({
    street: 'Building 7, 1200 North Harbour View Boulevard, Suite 400',
    country: 'United States of America',
  });
});

test('every column that can shut a person out counts, and one that is unclear stops the file', async () => {
  const { check } = await start();
  const cases = [
    ['Status,Suspended', 'Active,TRUE', 'locked'],
    ['Status,Enabled', 'deleted,yes', 'closed'],
    ['Disabled', '✓', 'locked'],
    ['Disabled', '-', 'active'],
    ['isActive', '0.0', 'locked'],
    ['accountEnabled', 'FALSCH', 'locked'],
    ['pwdAccountLockedTime', '000001010000Z', 'locked'],
    ['accountExpires', '132539328000000000', 'locked'],
    ['accountExpires', '9.22337E+18', 'active'],
    ['AccountExpirationDate', '1/2/2020 12:00:00 AM', 'locked'],
    ['AccountExpirationDate', '1/2/2090 12:00:00 AM', 'active'],
    ['AccountExpirationDate', '1/1/70', '"1/1/70" does not tell whether the account has expired'],
    ['MFA status', 'Disabled', 'active'],
    ['Status', 'On leave', '"On leave" is none of'],
    ['userAccountControl', 'normal', '"normal" is not a number'],
    ['Employment', 'Terminated', '"Terminated" may mean that this person is disabled'],
    ['State', 'blocked', '"blocked" may mean that this person is disabled'],
  ];
  for (const [headings, cells, outcome] of cases) {
    const { problems, tally } = await check(`${HEADER},${headings}\nbo,Bo,Ek,bo@example.org,${cells}`);
    expect
      .soft(problems.first[0]?.cause ?? tally[0].label, `${headings} ${cells}`)
      .toMatch(new RegExp(`^${outcome}`));
  }
});

test('a heading is read as the admin chooses, and a choice that fits nothing is refused', async () => {
  const { check } = await start();
  const file = 'Personal\nWer;Post;Lage\nBo Ek;bo@example.org;Terminated';
  expect(await check(file, { columns: [] })).toMatchObject({
    needs_columns: true,
    headings: [{ heading: 'Wer', column: '', example: 'Bo Ek' }, { heading: 'Post' }, { heading: 'Lage' }],
  });
  const choosing = (heading: string, column: string) =>
    check(file, {
      columns: [
        { heading: 'Wer', column: 'full_name' },
        { heading: 'Post', column: 'email' },
        { heading, column },
      ],
    });
  expect((await choosing('Lage', 'status')).preview.rows).toEqual([
    ['bo', 'Bo', 'Ek', 'bo@example.org', 'locked'],
  ]);
  expect((await choosing('Lage', '')).tally).toEqual([{ label: 'active', count: 1 }]);
  expect((await choosing('Lage', 'email')).problems.first[0].cause).toContain('both mean email');
  expect((await choosing('Lage', 'mood')).fields.columns).toContain('"mood" is none of');
  expect((await choosing('Laage', 'status')).fields.columns).toBe('Row 2: the header has no "Laage".');
});

test('rows with problems are left out when that is asked for, but never one of two that disagree', async () => {
  const { admin } = await start();
  const file = `${HEADER},enabled\nbo,Bo,Ek,bo@example.org,true\nkrbtgt,,,,false\nada,Al,Ek,al@example.org,true`;
  const disagreeing = `${file}\nbo,Bo,Ek,bo@example.org,false`;
  expect((await importFile(admin, 'accounts', disagreeing, { skip_problems: true })).body).toMatchObject({
    added: 0,
    problems: { first: [{ row: 5 }] },
  });
  const { body } = await importFile(admin, 'accounts', file, { skip_problems: true });
  expect(body).toMatchObject({
    added: 1,
    problems: { total: 0 },
    preview: { rows: [['bo', 'Bo', 'Ek', 'bo@example.org', 'active']] },
  });
  expect(body.left_out.first.map(({ row }) => row)).toEqual([3, 3, 3, 4]);
});
