import type { ReactElement } from 'react';
import type { RequestDetail } from '#model/requests/requests.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { Panel } from '#ui/panel.tsx';
import { ConfirmationBadge } from './confirmation-badge.tsx';
import type { KindView } from './kind-view.ts';

function Addresses({ request }: { request: RequestDetail<'profilechange'> }): ReactElement {
  return (
    <Panel title="Email change">
      <Details>
        <Detail label="Previous Email" wide>
          {request.previous_email}
        </Detail>
        <Detail label="New Email" wide>
          {request.email} <ConfirmationBadge request={request} />
        </Detail>
      </Details>
    </Panel>
  );
}

export const emailChangeView: KindView<'profilechange'> = {
  queueTitle: 'Email Change Requests',
  instruction: 'Open a request to approve or deny it. The address shown is the new one.',
  title: 'Email Change Request',
  identifier: { heading: 'Username', of: (request) => request.username },
  Details: Addresses,
  feedback: {
    approve: () => 'Email change request approved.',
    deny: () => 'Email change request denied.',
  },
};
