import type { ReactElement } from 'react';
import type { RequestDetail } from '#model/requests/requests.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { Panel } from '#ui/panel.tsx';
import type { KindView } from './kind-view.ts';

function RequestedServiceAccount({ request }: { request: RequestDetail<'serviceaccount'> }): ReactElement {
  return (
    <Panel
      title="Service Account"
      description={`If it is approved, the admins of ${request.user_group} manage it. It starts in no group.`}
    >
      <Details>
        <Detail label="Username">{request.service_account}</Detail>
        <Detail label="Name">{request.name}</Detail>
        <Detail label="Belongs to">{request.user_group}</Detail>
      </Details>
    </Panel>
  );
}

export const newServiceAccountView: KindView<'serviceaccount'> = {
  queueTitle: 'Service Account Requests',
  instruction: 'Open a request to create the service account or to deny it.',
  title: 'Service Account Request',
  identifier: { heading: 'Service Account', of: (request) => request.service_account },
  Details: RequestedServiceAccount,
  feedback: {
    approve: (request) => `Service account ${request.service_account} created.`,
    deny: (request) => `Service account request for ${request.service_account} denied.`,
  },
};
