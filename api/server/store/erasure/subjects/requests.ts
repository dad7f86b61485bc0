import type { RulesByTable } from '#server/store/erasure/table-rules.ts';

export const REQUEST_DATA = {
  requests: {
    columns: {
      group_id: 'kept',
      submitter: 'kept',
      adjudicator: 'kept',
      username: 'kept',
      subject_key: 'own-step',
      claim_key: 'own-step',
      first_name: 'own-step',
      last_name: 'own-step',
      email: 'own-step',
      search_text: 'own-step',
      payload: 'own-step',
      reason: 'prose',
    },
    proseBy: { id: 'request', submitter: 'username' },
  },
  request_updates: {
    columns: { author: 'kept', stood_in_for: 'kept', comment: 'prose' },
    proseBy: { request_id: 'request', author: 'username' },
  },
  links: { columns: { secret_hash: 'deleted' }, deleteBy: { request_id: 'request' } },
} satisfies Partial<RulesByTable>;
