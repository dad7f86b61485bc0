import type { ReactElement } from 'react';
import { fullName } from '#model/accounts/person-fields.ts';
import type { RequestDetail } from '#model/requests/requests.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { Panel } from '#ui/panel.tsx';
import type { KindView } from './kind-view.ts';

function Names({ request }: { request: RequestDetail<'namechange'> }): ReactElement {
  return (
    <Panel title="Name correction">
      <Details>
        <Detail label="Previous Name" wide>
          {fullName(request)}
        </Detail>
        <Detail label="New First Name">{request.new_first_name}</Detail>
        <Detail label="New Last Name">{request.new_last_name}</Detail>
      </Details>
    </Panel>
  );
}

export const nameChangeView: KindView<'namechange'> = {
  queueTitle: 'Name Corrections',
  instruction: 'Open a request to see the new name, and to approve or deny it.',
  title: 'Name Correction',
  identifier: { heading: 'Username', of: (request) => request.username },
  Details: Names,
  feedback: {
    approve: () => 'Name correction approved.',
    deny: () => 'Name correction denied.',
  },
};
