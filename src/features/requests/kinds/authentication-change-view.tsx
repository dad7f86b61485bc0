import type { ReactElement } from 'react';
import type { RequestDetail } from '#model/requests/requests.ts';
import { AUTHENTICATION_LABELS } from '#model/sign-in/authentication.ts';
import { CertificatePanel } from '#shared/sign-in/certificate-panel.tsx';
import { Detail, Details } from '#ui/data/details.tsx';
import { Panel } from '#ui/panel.tsx';
import type { KindView } from './kind-view.ts';
import { SecurIdClientDetails } from './securid-client-details.tsx';

function WantedChange({ request }: { request: RequestDetail<'authchange'> }): ReactElement {
  return (
    <>
      <Panel title="Change">
        <Details>
          <Detail label="Current Authentication">{AUTHENTICATION_LABELS[request.currentAuth]}</Detail>
          <Detail label="Target Authentication">{AUTHENTICATION_LABELS[request.targetAuth]}</Detail>
          {request.targetAuth === 'securid' && <SecurIdClientDetails {...request} />}
        </Details>
      </Panel>
      <CertificatePanel title="Requested certificate" certificate={request.certificate} />
    </>
  );
}

export const authenticationChangeView: KindView<'authchange'> = {
  queueTitle: 'Authentication Change Requests',
  instruction: "Open a request to approve or deny it. Approval destroys the account's present credential.",
  title: 'Authentication Change Request',
  identifier: { heading: 'Username', of: (request) => request.username },
  Details: WantedChange,
  feedback: {
    approve: () => 'Authentication Change Request approved.',
    deny: () => 'Authentication Change Request denied.',
  },
};
