import type { Simulation } from '#machines/simulation.ts';
import type { Session } from '#model/accounts/permissions.ts';
import { REQUEST_KINDS } from '#model/requests/request-kinds.ts';
import {
  DECIDER_ACTIONS,
  type RequestAction,
  type RequestDetail,
  type RequestStatus,
} from '#model/requests/requests.ts';
import type { FlowName } from './catalogue/flows.ts';
import {
  SAMPLE_ACCOUNT,
  SAMPLE_CONTACT,
  SAMPLE_PERSON,
  SAMPLE_SECURITY,
  SAMPLE_SERVICE,
  SAMPLE_SESSION,
  SAMPLE_TIME,
  SAMPLE_TOKEN,
} from './catalogue/samples.ts';

const SERVICE_ADMIN: Session = { ...SAMPLE_SESSION, permissions: ['VIEW_SERVICES', 'MANAGE_SERVICES'] };

const SESSIONS: Partial<Record<FlowName, Session>> = {
  artifactToken: SAMPLE_SESSION,
  factorEnrolment: SAMPLE_SESSION,
  emailChange: { ...SAMPLE_SESSION, permissions: ['CHANGE_EMAIL', 'allow-profilechange'] },
  csvImport: { ...SAMPLE_SESSION, permissions: ['IMPORT_RECORDS', 'EXPORT_RECORDS'] },
  serviceEdit: SERVICE_ADMIN,
  newSecret: {
    ...SERVICE_ADMIN,
    permissions: [...SERVICE_ADMIN.permissions, 'VIEW_WEBHOOKS', 'MANAGE_WEBHOOKS'],
  },
  requestLifeCycle: {
    username: 'staff',
    name: 'Sample Staff',
    permissions: Object.values(REQUEST_KINDS.new.permissions),
  },
};

const DECISIONS: Record<string, string> = {
  approved: 'approve',
  denied: 'deny',
  incomplete: 'ask',
  comment: 'comment',
};

/** The request that the server would send after the life cycle's moves so far. */
function requestOf(lifeCycle: Simulation): RequestDetail {
  const status = lifeCycle.state as RequestStatus;
  const events = lifeCycle.moves.flatMap((move) => ('send' in move ? (move.send.type as RequestAction) : []));
  const kind = (lifeCycle.context as { negotiable: boolean }).negotiable
    ? ({ kind: 'new', authenticationType: 'token', ...SAMPLE_CONTACT } as const)
    : ({ kind: 'unlock' } as const);
  return {
    ...SAMPLE_PERSON,
    ...kind,
    id: 1,
    status,
    group_id: null,
    email_confirmed: null,
    reason: 'A sample request.',
    submitter: SAMPLE_PERSON.username,
    adjudicator: null,
    is_erased: false,
    created: SAMPLE_TIME,
    updated: SAMPLE_TIME,
    account: null,
    refusal: null,
    actions: DECIDER_ACTIONS.filter((type) => lifeCycle.can({ type })),
    updates: (['file', ...events] as const).map((event, id) => {
      const username = ['file', 'answer', 'cancel'].includes(event) ? SAMPLE_PERSON.username : 'staff';
      const step = event === 'lapse' ? ({ event: 'cancel', lapsed: true } as const) : { event };
      return { id, ...step, status, username, comment: '', created: SAMPLE_TIME };
    }),
  };
}

function answer(flow: FlowName, simulation: Simulation, path: string): object {
  const [, action] = /^\/requests\/\w+\/1(?:\/(\w+))?$/.exec(path) ?? [];
  if (action) simulation.send({ type: DECISIONS[action] ?? action });
  else if (path === '/requests/new/1') return requestOf(simulation);

  const reads: Record<string, object> = {
    '/sessions/current': SESSIONS[flow] ?? { permissions: [] },
    '/sessions/time-left': { seconds_left: 1800, is_ending: false, can_extend: true },
    [`/accounts/${SAMPLE_ACCOUNT.username}`]: SAMPLE_ACCOUNT,
    [`/services/${SAMPLE_SERVICE.id}`]: SAMPLE_SERVICE,
    [`/accounts/${SAMPLE_ACCOUNT.username}/security`]: SAMPLE_SECURITY,
    '/sessions/own': { rows: [], previous: null, refused_since: 0 },
    '/import-progress': { progress: { done: 0, total: 1 } },
    '/artifactory/tokens': { rows: [SAMPLE_TOKEN], has_more_results: false },
    '/artifactory/memberships': { rows: ['radar-artifactsWrite'] },
    '/tokens': { rows: [SAMPLE_TOKEN], has_more_results: false },
    '/tokens/groups': { rows: ['radar-artifactsWrite'] },
    '/webhooks': { rows: [], hosts: ['chat.example.org'] },
  };
  if (/\/(service-sessions|api-keys|directory-passwords)$/.test(path))
    return { rows: [], has_more_results: false, may_revoke: true };
  // The rest are the anti-forgery calls and the bot challenge, which this turns off.
  return reads[path] ?? { code: 200, ok: null };
}

/** Stands in for `fetch`, for the few calls that a screen makes beside its machine. */
export function offlineFetch(flow: FlowName, simulation: Simulation): typeof fetch {
  return (target) => {
    const { pathname } = new URL(target instanceof Request ? target.url : target);
    // Without an answer, the screen keeps the configuration that it was staged with.
    if (pathname.endsWith('/configuration')) return Promise.resolve(Response.json({}, { status: 404 }));
    return Promise.resolve(Response.json(answer(flow, simulation, pathname.replace('/accounts/rest', ''))));
  };
}
