import { describe, expect, test } from 'vitest';
import { changesIn } from '#test/release/answers.ts';
import { apiBreaks } from '#test/release/api-breaks.ts';
import { commandBreaks } from '#test/release/commands.ts';
import { openReleasedSite } from '#test/release/released-site.ts';
import { releaseNamed, RELEASES } from '#test/release/releases.ts';
import { documentedSettings, settingBreaks } from '#test/release/settings.ts';

describe.for(RELEASES)('release $name', (release) => {
  test('has no call or field that is gone, or that needs more than it did', async () => {
    const { site } = await openReleasedSite(release);
    const { body: today } = await site.visitor().get('/openapi.json');
    expect(apiBreaks(release.json('openApi'), today)).toEqual([]);
  });

  test('has no setting that is gone, or that has another default', () => {
    expect(settingBreaks(release.json('settings'), documentedSettings())).toEqual([]);
  });
});

const FIRST = releaseNamed('1');

/** What `breaksIn` reports once `alter` has worked on a copy of `released`. */
function reportsAfter(breaksIn, released, alter) {
  const altered = structuredClone(released);
  alter(altered);
  return breaksIn(released, altered);
}

describe('the check of the API', () => {
  const whole = FIRST.json('openApi');
  const PATHS = [
    '/tokens',
    '/artifactory/tokens',
    '/usergroups/{id}',
    '/memberships/search',
    '/accounts/{username}',
    '/configuration',
    '/requests/new/{id}',
  ];
  const released = { ...whole, paths: Object.fromEntries(PATHS.map((path) => [path, whole.paths[path]])) };
  const bodyOf = ({ paths }, path = '/tokens') =>
    paths[path].post.requestBody.content['application/json'].schema;
  const answerOf = ({ paths }, path = '/tokens') =>
    paths[path].get.responses[200].content['application/json'].schema;
  const rowOf = (document) => answerOf(document).properties.rows.items;
  const queryOf = ({ paths }, name) => paths['/tokens'].get.parameters.find((each) => each.name === name);
  const roleOf = (document) => bodyOf(document, '/memberships/search').properties.role;

  test.for<[string, (document) => unknown]>([
    ['POST /tokens: the call is gone', ({ paths }) => delete paths['/tokens'].post],
    [
      'GET /tokens: is no longer named listPersonalTokens',
      ({ paths }) => (paths['/tokens'].get.operationId = 'list'),
    ],
    ['The API has left /accounts/rest', ({ servers }) => (servers[0].url = '/api')],
    ['POST /tokens: body.groups is gone', (document) => delete bodyOf(document).properties.groups],
    ['POST /tokens: body.owner is now required', (document) => bodyOf(document).required.push('owner')],
    ['GET /tokens: query.term is now required', (document) => (queryOf(document, 'term').required = true)],
    ['GET /tokens: query.term is gone', (document) => (queryOf(document, 'term').name = 'q')],
    [
      'GET /tokens: query.max_results had maximum 500, and has 100',
      (document) => (queryOf(document, 'max_results').schema.maximum = 100),
    ],
    [
      'GET /tokens: query.max_results had default 30, and has 10',
      (document) => (queryOf(document, 'max_results').schema.default = 10),
    ],
    [
      'POST /tokens: body.groups[] had minLength none, and has 3',
      (document) => (bodyOf(document).properties.groups.items.minLength = 3),
    ],
    [
      'POST /tokens: body.description had pattern none, and has "^a"',
      (document) => (bodyOf(document).properties.description.pattern = '^a'),
    ],
    [
      'POST /tokens: body had additionalProperties none, and has false',
      (document) => (bodyOf(document).additionalProperties = false),
    ],
    [
      'POST /tokens: body.description no longer takes any string',
      (document) => (bodyOf(document).properties.description.enum = ['CI']),
    ],
    [
      'POST /memberships/search: body.role no longer takes "all"',
      (document) => roleOf(document).enum.shift(),
    ],
    ['GET /tokens: answer.rows[].expiry is gone', (document) => delete rowOf(document).properties.expiry],
    [
      'GET /tokens: answer.rows can now be missing',
      (document) => (answerOf(document).required = ['has_more_results']),
    ],
    [
      'GET /tokens: answer.rows[].expiry can now be null',
      (document) => (rowOf(document).properties.expiry.type = ['number', 'null']),
    ],
    [
      'GET /accounts/{username}: answer.status is no longer "locked"',
      (document) => (answerOf(document, '/accounts/{username}').properties.status.enum[1] = 'suspended'),
    ],
    [
      'GET /requests/new/{id}: answer.email is gone',
      (document) => delete answerOf(document, '/requests/new/{id}').oneOf[0].properties.email,
    ],
    [
      'failure.error is gone',
      ({ components }) =>
        delete components.responses.Failure.content['application/json'].schema.properties.error,
    ],
    [
      'GET /configuration: needs more than nothing',
      ({ paths }) => (paths['/configuration'].get.security = [{ signIn: [] }]),
    ],
    [
      'GET /tokens: access was "Needs a sign-in.", and is "Needs VIEW_AUDIT."',
      ({ paths }) => (paths['/tokens'].get.description = 'Needs VIEW_AUDIT.'),
    ],
    [
      'antiForgery is no longer presented as it was',
      ({ components }) => (components.securitySchemes.antiForgery.name = 'X-CSRF'),
    ],
  ])('reports that %s', ([report, alter]) => {
    expect(reportsAfter(apiBreaks, released, alter)).toEqual([report]);
  });

  test.for<[string, (document) => unknown]>([
    ['a new call', ({ paths }) => (paths['/webhooks'] = paths['/tokens'])],
    ['a new optional field', (document) => (bodyOf(document).properties.note = { type: 'string' })],
    ['a new field in an answer', (document) => (rowOf(document).properties.note = { type: 'string' })],
    ['a new value', (document) => roleOf(document).enum.push('guest')],
    ['a looser limit', (document) => (queryOf(document, 'max_results').schema.maximum = 1000)],
    ['another way to prove who calls', ({ paths }) => paths['/tokens'].get.security.push({ apiKey: [] })],
    [
      'a looser access rule',
      ({ paths }) => (paths['/accounts/{username}'].get.description = 'Needs a sign-in.'),
    ],
    ['the correction of an integer', (document) => delete queryOf(document, 'max_results').schema.anyOf],
    [
      'the correction of the default groups',
      (document) => delete bodyOf(document, '/artifactory/tokens').properties.groups.default,
    ],
    [
      'the correction of visibility',
      (document) =>
        (bodyOf(document, '/usergroups/{id}').properties.visibility.pattern = '^site-approved$|-admin$'),
    ],
  ])('allows %s', ([, alter]) => {
    expect(reportsAfter(apiBreaks, released, alter)).toEqual([]);
  });
});

test.for<[string, (commands) => unknown]>([
  ['gatehouse doctor is gone', (commands) => delete commands['gatehouse doctor']],
  ['gatehouse import has lost --dry-run', (commands) => commands['gatehouse import'].flags.shift()],
  ['gatehouse backup now needs --to', (commands) => commands['gatehouse backup'].requiredFlags.push('--to')],
  [
    'gatehouse backup needs more arguments',
    (commands) => commands['gatehouse backup'].arguments.push('<key>'),
  ],
  ['gatehouse backup takes fewer arguments', (commands) => commands['gatehouse backup'].arguments.pop()],
])('the check of the commands reports that %s', ([report, alter]) => {
  expect(reportsAfter(commandBreaks, FIRST.json('commands'), alter)).toEqual([report]);
});

test.for<[string, (settings) => unknown]>([
  ['GATEHOUSE_STIG is gone', (settings) => delete settings.GATEHOUSE_STIG],
  ['GATEHOUSE_PORT had the default 8080, and has 80', (settings) => (settings.GATEHOUSE_PORT = '80')],
])('the check of the settings reports that %s', ([report, alter]) => {
  expect(reportsAfter(settingBreaks, FIRST.json('settings'), alter)).toEqual([report]);
});

test.for<[string[], (answer) => unknown]>([
  [['answer.rows[0].id was 1, and is "1"'], ({ rows }) => (rows[0].id = '1')],
  [['answer.rows[0].ends_on is gone'], ({ rows }) => delete rows[0].ends_on],
  [['answer.rows had 1 items, and has 2'], ({ rows }) => rows.push({})],
  [['answer.permissions has lost VIEW_AUDIT'], ({ permissions }) => permissions.pop()],
  [[], ({ permissions }) => permissions.unshift('VIEW_REVIEWS')],
  [[], ({ rows }) => (rows[0].public_id = 'abc')],
])('the check of the answers reports %j', ([reports, alter]) => {
  const answer = { rows: [{ id: 1, ends_on: null }], permissions: ['VIEW_AUDIT'] };
  expect(reportsAfter(changesIn, answer, alter)).toEqual(reports);
});
