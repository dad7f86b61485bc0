import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  addAccount,
  application,
  CONTACT_DETAILS,
  fileApplication,
  HELP_DESK,
  MEMBER,
  signedIn,
} from '#test/support/personas.ts';
import { type Site, startSite } from '#test/support/site.ts';

/** A valid application but for one field, named as in `address.city`. */
function withField(field: string, value: unknown) {
  const [outer = '', inner] = field.split('.');
  if (!inner) return application({ [outer]: value });
  return application({ [outer]: { ...CONTACT_DETAILS[outer as 'address'], [inner]: value } });
}

async function fieldErrors(site: Site, sent: object) {
  const { status, body } = await site.visitor().post('/validate/new', sent);
  expect(status).toBe(body.fields ? 400 : 200);
  return body.fields ?? {};
}

const MISSING = {
  first_name: 'Please enter your first name',
  last_name: 'Please enter your last name',
  username: 'Please enter a username',
  email: 'Please enter an email address',
  phone: 'Please enter a phone number',
  'address.street': 'Please enter a street address',
  'address.city': 'Please enter a City/Town/Locality',
  'address.state': 'Please enter a State/Province/Territory',
  'address.zip': 'Please enter a Postal/Post Code',
  'address.country': 'Please enter a country',
  company: 'Please enter a company or government symbol',
  project: 'Please enter a project',
  reason: 'Please enter a reason',
  'supervisor.first_name': "Please enter supervisor's first name",
  'supervisor.last_name': "Please enter supervisor's last name",
  'supervisor.email': "Please enter supervisor's email",
  'supervisor.phone': "Please enter supervisor's phone",
};
const FIELDS = Object.keys(MISSING);

test.for(['/validate/new', '/requests/new'])('%s names every missing field at once', async (path) => {
  const site = await startSite();
  const { status, body } = await site.visitor().postSolved(path, {});
  expect(status).toBe(400);
  expect(body).toEqual({
    code: 400,
    error: MISSING.first_name,
    fields: MISSING,
    request_id: expect.any(String),
  });
});

test('a field that is blank or null counts as missing', async () => {
  const site = await startSite();
  for (const [field, message] of Object.entries(MISSING)) {
    for (const value of ['  ', null]) {
      expect(await fieldErrors(site, withField(field, value))).toEqual({ [field]: message });
    }
  }
});

const LONGEST_EMAIL = `${'a'.repeat(64)}@${'b'.repeat(63)}.${'c'.repeat(63)}.${'d'.repeat(57)}.org`;

const REFUSED: [field: string, message: string, values: string[]][] = [
  ['username', 'Please avoid using email as username', ['zoe@example.org']],
  ['username', 'Must not start with a number', ['1zoe']],
  ['username', 'Must have only alphanumeric characters including . - and _', ['zo e', 'zoë', 'a/b']],
  ['username', 'Must start with a letter', ['..', '_zoe', '-rf']],
  ['username', 'Must be at least 2 characters', ['z']],
  ['username', 'Must be less than 20 characters (21/20)', ['z'.repeat(21)]],
  ['username', 'This username is reserved', ['denied', 'search', 'Search', 'system']],
  ['first_name', 'Must have only alphabetical characters', ['Zo3', '<b>Zoe</b>', '-Zoe', 'Zoe-', '...']],
  ['supervisor.last_name', 'Must have only alphabetical characters', ['Berg_2']],
  [
    'email',
    'Email address is invalid',
    ['zoe', 'zoe@', 'zoe@example', 'a@b@example.org', 'a..b@example.org'],
  ],
  ['email', 'Email address is invalid', [`${'a'.repeat(65)}@example.org`, `${LONGEST_EMAIL}x`]],
  ['supervisor.email', 'Email address is invalid', ['jan@example.org, eve@example.org']],
  ['emailConfirm', 'Email does not match', ['other@example.org', '']],
  ['phone', 'Invalid phone', ['123456', '1'.repeat(16), 'call me']],
  ['supervisor.phone', 'Invalid phone', ['555-010-4050 x']],
  ['authenticationType', 'This site does not support that authentication method', ['securid', 'password']],
];

test.for(REFUSED)('%s is refused with "%s"', async ([field, message, values]) => {
  const site = await startSite();
  for (const value of values) {
    expect(await fieldErrors(site, withField(field, value)), value).toEqual({ [field]: message });
  }
});

const ACCEPTED: [field: string, values: string[]][] = [
  ['username', ['zo', 'z'.repeat(20), 'Zoe.O-Far_9']],
  ['last_name', ['O', "O'Farrell-Núñez", 'O’Neil', 'van der Berg', 'St. John', '李', 'Иванов', 'शर्मा']],
  ['email', [LONGEST_EMAIL, "o'neil+portal@mail.example.org"]],
  ['emailConfirm', [' ZOE@example.org ']],
  ['phone', ['5550102', '1'.repeat(15), '+44 (0)20 7946 0000', '555.010.2030 ext. 12']],
  ['reason', ['Two\r\nlines,\ttabbed']],
  ['authenticationType', ['TOKEN']],
];

test.for(ACCEPTED)('%s takes every spelling that people really use', async ([field, values]) => {
  const site = await startSite();
  for (const value of values) expect(await fieldErrors(site, withField(field, value)), value).toEqual({});
});

test('length limits are inclusive, and the message counts what was typed', async () => {
  const site = await startSite();
  const address = {
    'address.street': 125,
    'address.city': 75,
    'address.state': 15,
    'address.zip': 10,
    'address.country': 15,
  };
  for (const [field, limit] of Object.entries({ ...address, company: 255, project: 255, reason: 255 })) {
    const errorAt = async (length: number) =>
      (await fieldErrors(site, withField(field, 'x'.repeat(length))))[field];
    expect(await errorAt(1)).toBe('Must be at least 2 characters');
    expect(await errorAt(2)).toBeUndefined();
    expect(await errorAt(limit)).toBeUndefined();
    expect(await errorAt(limit + 1)).toBe(`Must be less than ${limit} characters (${limit + 1}/${limit})`);
  }
});

test('a field that nearly fills the body is refused at that field', async () => {
  const site = await startSite();
  for (const field of ['first_name', 'username', 'email', 'phone', 'reason']) {
    expect(Object.keys(await fieldErrors(site, withField(field, `${'a '.repeat(500_000)}!`)))).toEqual([
      field,
    ]);
  }
});

test('no field takes a control character', async () => {
  const site = await startSite();
  for (const field of FIELDS) {
    for (const character of ['\0', '\u202E', '\uD800', field === 'reason' ? '\u001B' : '\r\n']) {
      const errors = await fieldErrors(site, withField(field, `ab${character}cd`));
      expect(errors).toEqual({ [field]: 'Must not contain control characters' });
    }
  }
});

test('a site can raise an address limit', async () => {
  const site = await startSite({ settings: { ADDRESS_LIMITS: 'country=30' } });
  expect(await fieldErrors(site, withField('address.country', 'United States of America'))).toEqual({});
  expect(await fieldErrors(site, withField('address.country', 'x'.repeat(31)))).toEqual({
    'address.country': 'Must be less than 30 characters (31/30)',
  });
});

test('the SecurID enclave needs a binding ID and a known platform, but no state', async () => {
  const site = await startSite({ settings: { AUTH_METHODS: 'securid,certificate' } });
  const sent = { ...withField('address.state', ''), authenticationType: 'securid', bindingId: 'ab-12' };
  expect(await fieldErrors(site, sent)).toEqual({});
  expect(Object.keys(await fieldErrors(site, { ...sent, bindingId: ' -- ' }))).toEqual(['bindingId']);
  expect(Object.keys(await fieldErrors(site, { ...sent, platform: 'linux' }))).toEqual(['platform']);
});

test('where certificates are supported a token needs a sponsor, who is added to the reason', async () => {
  const site = await startSite({ settings: { AUTH_METHODS: 'token,certificate' } });
  expect(await fieldErrors(site, application())).toEqual({ sponsorEmail: 'Please enter an email address' });
  expect(await fieldErrors(site, withField('sponsorEmail', 'sam'))).toEqual({
    sponsorEmail: 'Email address is invalid',
  });
  expect(await fieldErrors(site, withField('reason', 'Work. Sponsor: sam@example.org.'))).toEqual({});

  const id = await fileApplication(site, { reason: 'Work', sponsorEmail: 'sam@example.org' });
  const desk = await signedIn(site, HELP_DESK);
  expect((await desk.get(`/requests/new/${id}`)).body.reason).toBe(
    'Work\n\nGovernment sponsor: sam@example.org',
  );
});

test('the dry run reports a taken username, says nothing of a taken address, and files nothing', async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  const taken = await site.visitor().post('/validate/new', application({ username: 'MIA' }));
  expect(taken.body).toMatchObject({
    code: 409,
    fields: { username: expect.stringContaining('already taken') },
  });
  expect(await fieldErrors(site, application({ email: 'mia@example.org' }))).toEqual({});
  expect(await site.db.selectFrom('requests').selectAll().execute()).toEqual([]);
});

test('any JSON value in any field is either filed or refused at that field, alike by both calls', async () => {
  const site = await startSite({ settings: { BOT_CHALLENGE: 'off', RATE_LIMIT: 'off' } });
  const visitor = site.visitor();
  const fields = fc.constantFrom(...FIELDS.filter((field) => field !== 'username'), 'address', 'supervisor');
  const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.string({ unit: 'binary' }), fc.string());
  let run = 0;
  await fc.assert(
    fc.asyncProperty(fields, values, async (field, value) => {
      const sent = { ...withField(field, value), username: `user${(run += 1)}` };
      const dryRun = await visitor.post('/validate/new', sent);
      const { status, body } = await visitor.post('/requests/new', sent);
      expect([status, body.fields]).toEqual([dryRun.status, dryRun.body.fields]);
      expect(status).toBe(body.fields ? 400 : 200);
      expect(Object.keys(body.fields ?? {}).filter((name) => !name.startsWith(field))).toEqual([]);
    }),
    { seed: 7, numRuns: 60 },
  );
});
