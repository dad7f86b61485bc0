import type { ReactElement } from 'react';
import type { RequestDetail } from '#model/requests/requests.ts';
import { POSTING_WORDS, subscriptionMode } from '#shared/lists/list-wording.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { Panel } from '#ui/panel.tsx';
import type { KindView } from './kind-view.ts';

function RequestedList({ request }: { request: RequestDetail<'mailinglist'> }): ReactElement {
  const posting = POSTING_WORDS[request.posting_permissions];
  return (
    <Panel
      title="Mailing List"
      description={`If it is approved, the admins of ${request.user_group} moderate it.`}
    >
      <Details>
        <Detail label="Address">{request.list_id}</Detail>
        <Detail label="Permission Group">{request.permission_group}</Detail>
        <Detail label="Subscription Mode">{subscriptionMode(request)}</Detail>
        <Detail label="Posting Permissions" wide>{`${posting.label}: ${posting.meaning}`}</Detail>
        <Detail label="Description" wide>
          {request.description}
        </Detail>
      </Details>
    </Panel>
  );
}

export const newMailingListView: KindView<'mailinglist'> = {
  queueTitle: 'Mailing List Requests',
  instruction: 'Open a request to create the mailing list or to deny it.',
  title: 'Mailing List Request',
  identifier: { heading: 'Mailing List', of: (request) => request.list_id },
  Details: RequestedList,
  feedback: {
    approve: (request) => `New mailing list ${request.list_id} created.`,
    deny: (request) => `Mailing list request for ${request.list_id} denied.`,
  },
};
