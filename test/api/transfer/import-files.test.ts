import { expect, test } from 'vitest';
import { IMPORT_TOO_LARGE, LARGEST_IMPORT_BYTES } from '#model/transfer.ts';
import { MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { ACCOUNTS_HEADER as HEADER, importFile } from '#test/support/scenes/transfer.ts';
import { startSite } from '#test/support/site.ts';

const PEOPLE = [
  ['zoe', 'Zoë', 'O’Farrell-Šimek', 'Zoe@example.org'],
  ['luis', 'Luis', 'Reyes, Jr.', 'luis@example.org'],
];
const CLEAN = `${HEADER}\nzoe,Zoë,O’Farrell-Šimek,Zoe@example.org\nluis,Luis,"Reyes, Jr.",luis@example.org\n`;
const separatedBy = (separator: string) =>
  [HEADER.split(','), ...PEOPLE].map((row) => row.join(separator)).join('\r\n');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

const AS_SAVED = {
  clean: CLEAN,
  semicolons: separatedBy(';'),
  tabs: separatedBy('\t'),
  bars: separatedBy('|'),
  'a separator line': `sep=;\n${separatedBy(';')}`,
  'old Mac line ends': CLEAN.replaceAll('\n', '\r'),
  'UTF-8 with a mark': `\uFEFF${CLEAN}`,
  'decomposed accents': CLEAN.normalize('NFD'),
  'UTF-16': utf16(`\uFEFF${separatedBy('\t')}`),
  'UTF-16 with no mark': utf16(CLEAN),
  'big-endian UTF-16': utf16(`\uFEFF${CLEAN}`).swap16(),
  'Windows-1252': Buffer.from(CLEAN.replace('’', '\x92').replace('Š', '\x8A'), 'latin1'),
  'a title': `"Staff; all sites, 5" disks\nEmail,,,\n\n${CLEAN}`,
  'empty rows': CLEAN.replaceAll('\n', '\n\n,,,\n  \n'),
  'spaces after commas': CLEAN.replaceAll(/,(?! Jr)/g, ', '),
  'a repeated header': CLEAN.replace('\nluis', `\n${HEADER}\nluis`),
  'a bare "User" heading': CLEAN.replace('username', 'User'),
  'other headings': `E-Mail Address;SURNAME;Given Name;Login\n${PEOPLE.map((row) => [3, 2, 1, 0].map((at) => row[at]).join(';')).join('\n')}`,
};

async function adminOfNewSite() {
  return signedIn(await startSite(), SITE_ADMIN);
}

test('a file as people save it reads as the clean one does', async () => {
  const admin = await adminOfNewSite();
  await importFile(admin, 'accounts', CLEAN);
  for (const [name, file] of Object.entries(AS_SAVED)) {
    expect.soft((await importFile(admin, 'accounts', file)).body, name).toMatchObject({
      rows: 2,
      unchanged: 2,
      problems: { total: 0 },
      notes: { total: 0 },
      preview: { rows: PEOPLE },
    });
  }
});

test('a file that cannot be read as a table is refused with the cause', async () => {
  const admin = await adminOfNewSite();
  const cases: [string | Buffer, string][] = [
    ['', 'The file is empty.'],
    ['a,b\n1,2', 'No header was found'],
    ['Staff\nusername,surname,email\n', 'Row 2: the header has no column for first_name.'],
    [`${HEADER},Mail`, 'the columns "email" and "Mail" both mean email'],
    [`${CLEAN}\nbo,"Bo,Ek,bo@example.org\n`, 'Row 5: a quotation mark is opened and never closed.'],
    [`${CLEAN}${'x'.repeat(110_000)}`, 'Row 4 is longer than'],
    [`${CLEAN}${','.repeat(130_000)}`, 'Row 4 is longer than'],
    [`${CLEAN}${'"",'.repeat(130_000)}`, 'Row 4 is longer than'],
    ['zoe,Zoë,Ek,zoe@example.org', 'No header was found'],
    ['PK\x03\x04', 'a workbook or an archive'],
    [`${CLEAN}\0`, 'Line 4 is not text'],
    [
      Buffer.concat([Buffer.from(CLEAN), Buffer.from('bo,Bö', 'latin1')]),
      'another encoding, first on line 4',
    ],
  ];
  for (const [file, cause] of cases) {
    expect.soft((await importFile(admin, 'accounts', file)).body).toMatchObject({
      code: 400,
      fields: { file: expect.stringContaining(cause) },
    });
  }
});

test("each problem has its spreadsheet row, the file's own heading and its cause, and nothing is written", async () => {
  const admin = await adminOfNewSite();
  const file = `Staff\nLogin,First,Last,Mail,Reason\nok,Al,Bo,ok@example.org,"two\nlines"\n\nsearch,Al,B0,nope
luis,Luis,Reyes, Jr.,luis@example.org,Work\nOK,Al,Other,other@example.org\nok2,Al,Bo,OK@example.org`;
  const { body } = await importFile(admin, 'accounts', file);
  expect(body.problems.first).toEqual([
    { row: 5, column: 'Login', cause: 'This username is reserved' },
    { row: 5, column: 'Last', cause: 'Must have only alphabetical characters' },
    { row: 5, column: 'Mail', cause: 'Email address is invalid' },
    { row: 6, column: '', cause: expect.stringContaining('The row has 6 cells, and the header 5.') },
    { row: 7, column: 'Login', cause: 'Row 3 also has ok, with other details.' },
    { row: 8, column: 'Mail', cause: 'Row 3 also has ok@example.org, with other details.' },
  ]);
  expect((await admin.get('/accounts/ok')).status).toBe(404);
});

test('an unknown column and a repeated row are noted, and stop nothing', async () => {
  const row = 'bo,Bo,Ek,bo@example.org,42';
  const { body } = await importFile(await adminOfNewSite(), 'accounts', `${HEADER},Shoe\n${row}\n${row}`);
  expect(body).toMatchObject({ rows: 2, added: 1, unchanged: 1 });
  expect(body.notes.first).toEqual([
    { row: 1, column: 'Shoe', cause: 'This column is not imported.' },
    { row: 3, column: '', cause: 'The row repeats row 2.' },
  ]);
});

test('only an import may be over 1 MB, and its caller and its size are checked before it is read', async () => {
  const site = await startSite();
  const [admin, member] = [await signedIn(site, SITE_ADMIN), await signedIn(site, MEMBER)];
  const padding = 'x'.repeat(1024 * 1024);
  expect((await importFile(admin, 'accounts', CLEAN, { padding })).body.added).toBe(2);
  expect((await admin.post('/exports/accounts', { padding })).status).toBe(413);

  const announced = { headers: { 'content-length': String(2 * LARGEST_IMPORT_BYTES) } };
  expect((await member.post('/imports/accounts', {}, announced)).status).toBe(403);
  expect((await admin.post('/imports/accounts', {}, announced)).body).toMatchObject({
    code: 413,
    error: IMPORT_TOO_LARGE,
  });
});

test('a no-break space in a name is read as a space', async () => {
  const admin = await adminOfNewSite();
  await importFile(admin, 'accounts', `${HEADER}\njan,Jan,van\u00A0Berg,jan@example.org`);
  expect((await admin.get('/accounts/jan')).body.last_name).toBe('van Berg');
});

test('empty lines count in the numbers of rows, and any number of them may end a file', async () => {
  const admin = await adminOfNewSite();
  const [row, gap] = ['bo,Bo,Ek,bo@example.org', '\n'.repeat(500_001)];
  const { body } = await importFile(admin, 'accounts', `${HEADER}\n\n${row}\n \r\n\n${row}${gap}`);
  expect(body).toMatchObject({ added: 1, notes: { first: [{ row: 6, cause: 'The row repeats row 3.' }] } });
  const refusal = await importFile(admin, 'accounts', HEADER + gap + row);
  expect(refusal.text).toContain('The file has more than 500,000 rows.');
});
