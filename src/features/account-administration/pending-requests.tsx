import type { ReactElement } from 'react';
import { requestsApi } from '#client/requests.ts';
import { requestPath } from '#model/requests/request-kinds.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';

/** The kinds that change the account itself. It has at most one of each open. */
const NAMES = {
  profilechange: 'An email change',
  namechange: 'A name correction',
  authchange: 'An authentication change',
  unlock: 'An unlock request',
  factorreset: 'A factor reset',
};
type Kind = keyof typeof NAMES;

function Pending({ kind, username }: { kind: Kind; username: string }): ReactElement {
  const query = requestsApi.useListRequestsQuery({ kind, username });
  const name = NAMES[kind];
  return (
    <Loaded isNote query={query} describe={() => `Could not check whether ${name.toLowerCase()} is pending.`}>
      {({ rows }) =>
        rows.map((request) => {
          const what = kind === 'profilechange' ? `${name} to ${request.email}` : name;
          return (
            <Notice key={request.id} status="info">
              <span>{`${what} is pending. ${request.submitter} filed it on ${formatDateTime(request.created)}.`}</span>{' '}
              <TextLink to={requestPath(request)}>View the request</TextLink>
            </Notice>
          );
        })
      }
    </Loaded>
  );
}

export function PendingRequests({ username }: { username: string }): ReactElement[] {
  return (Object.keys(NAMES) as Kind[]).map((kind) => <Pending key={kind} kind={kind} username={username} />);
}
