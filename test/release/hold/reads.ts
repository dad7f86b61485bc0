import type { Read } from '#test/release/answers.ts';

const LIST = '/mailinglists/radar-dev@example.org';

function readsBy(as: string | undefined, calls: (string | [path: string, body: object])[]): Read[] {
  return calls.map((call) => {
    const [path, body] = typeof call === 'string' ? [call] : call;
    return { as, url: path.startsWith('/auth/') ? path : `/accounts/rest${path}`, body };
  });
}

const aboutPerson = (username: string) => [
  `/accounts/${username}`,
  `/accounts/${username}/access?max_results=100`,
  `/subscriptions/${username}`,
  `/sync/accounts/${username}`,
];

const OWN = [
  '/sessions/current',
  '/sessions/own',
  '/sessions/time-left',
  '/requests/mine',
  '/usergroups',
  '/mailinglists',
];
const GUARDED = [
  '/requests',
  '/sync/integrations',
  '/accounts/tvarga',
  '/usergroups/sonar',
  '/import-progress',
];
const CHECKS = ['jira', 'jsm', 'artifactory&group=radar-artifactsRead', 'jira&group=radar-admin'].map(
  (question) => `/auth/check?service=${question}`,
);

/** The reads whose answers are kept. The audit log's come first, as refusals and exports add to it. */
export function readsFor(requests: { id: number; kind: string; username: string }[], day: string): Read[] {
  const kinds = [...new Set(requests.map(({ kind }) => kind))];
  return [
    ...readsBy('abaptiste', [
      '/audit?max_results=500',
      '/audit?person=dkowalski',
      '/audit?group=sonar',
      `/audit/admins?group=sonar&day=${day}`,
      ['/audit/export', { person: 'mreyes' }],
    ]),
    ...readsBy(undefined, ['/configuration', '/sessions/current', '/usergroups', '/auth/check?service=jira']),
    ...['aokafor', 'hlindgren', 'abaptiste', 'gmoreau', 'mreyes', 'cwhitfield', 'stanaka'].flatMap(
      (username) => readsBy(username, [...OWN, ...aboutPerson(username), ...CHECKS, ...GUARDED]),
    ),
    ...readsBy('mreyes', [
      '/tokens',
      '/tokens/groups',
      '/artifactory/tokens',
      '/artifactory/memberships',
      LIST,
    ]),
    ...requests
      .filter(({ username }) => ['lchen', 'tvarga'].includes(username))
      .flatMap(({ id, username }) => readsBy(username, [`/requests/mine/${id}`])),
    ...readsBy('gmoreau', [
      '/requests/membership',
      '/requests/membership/count',
      '/usergroups/radar',
      '/usergroups/radar/dod-removals',
      '/usergroups/radar/mailinglists',
      '/usergroups/radar/invitations',
      '/usergroups/radar/stand-ins',
      '/notices',
      `${LIST}/members`,
      `${LIST}/accepted-senders`,
      ['/memberships/search', { user_group: 'radar' }],
      ['/accounts/search', { term: 'tomas', group_id: 'radar' }],
    ]),
    ...readsBy('aokafor', [
      ...['bbuilder', 'dkowalski', 'oleaver'].flatMap(aboutPerson),
      ...kinds.map((kind) => `/requests/${kind}`),
      ...requests.map(({ kind, id }) => `/requests/${kind}/${id}`),
      '/sync/jobs?max_results=100',
      '/requests/profilechange/email-exists?email=mreyes@example.org',
      '/accounts?max_results=20',
      '/accounts/pnair/security',
      '/accounts/staff-feed/api-keys',
      '/accounts/mreyes/service-sessions',
      '/accounts/gmoreau/directory-passwords',
      '/service-accounts',
      '/services/jira',
      '/webhooks',
      '/reviews',
      '/reviews/1/items',
      '/reviews/1/verification',
      '/reviews/2/items',
      '/review-schedules',
      '/usergroups?show=archived',
      '/overview/attention',
      ['/requests/search-denied', { term: 'foster' }],
      ['/accounts/search', { term: 'example' }],
      ['/memberships/search', { username: 'mreyes' }],
      ['/exports/accounts', {}],
      ['/exports/groups', {}],
      ['/exports/memberships', {}],
    ]),
  ];
}
