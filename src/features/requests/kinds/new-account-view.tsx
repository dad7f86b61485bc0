import type { ReactElement } from 'react';
import { BackgroundPanels } from '#features/requests/detail/applicant-background.tsx';
import { fullName } from '#model/accounts/person-fields.ts';
import type { RequestDetail } from '#model/requests/requests.ts';
import { AUTHENTICATION_LABELS } from '#model/sign-in/authentication.ts';
import { ContactPanel } from '#shared/accounts/account-details.tsx';
import { AccountLink } from '#shared/accounts/account-link.tsx';
import { InvitationStateBadge } from '#shared/groups/invitation-state.tsx';
import { RoleBadge } from '#shared/groups/role-badge.tsx';
import { CertificatePanel } from '#shared/sign-in/certificate-panel.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Detail, Details } from '#ui/data/details.tsx';
import { Panel } from '#ui/panel.tsx';
import { ConfirmationBadge } from './confirmation-badge.tsx';
import type { KindView } from './kind-view.ts';
import { SecurIdClientDetails } from './securid-client-details.tsx';

type ApplicantInvitation = NonNullable<RequestDetail['invitations']>[number];

const INVITATION_COLUMNS: Column<ApplicantInvitation>[] = [
  { heading: 'Group', cell: ({ user_group }) => user_group },
  { heading: 'Role', cell: ({ role }) => <RoleBadge role={role} /> },
  { heading: 'Invited by', cell: ({ inviter }) => <AccountLink username={inviter} /> },
  { heading: 'Status', cell: ({ state }) => <InvitationStateBadge state={state} /> },
];

function InvitationsPanel({
  request: { invitations = [] },
}: {
  request: RequestDetail<'new'>;
}): ReactElement | null {
  if (invitations.length === 0) return null;
  return (
    <Panel
      title="Invitations"
      description="Approval also makes the person a member wherever an invitation still holds."
    >
      <DataTable label="Invitations" columns={INVITATION_COLUMNS} rows={invitations} />
    </Panel>
  );
}

function Applicant({ request }: { request: RequestDetail<'new'> }): ReactElement {
  return (
    <>
      <Panel title="Applicant">
        <Details>
          <Detail label="First Name">{request.first_name}</Detail>
          <Detail label="Last Name">{request.last_name}</Detail>
          <Detail label="Username">{request.username}</Detail>
          <Detail label="Authentication">{AUTHENTICATION_LABELS[request.authenticationType]}</Detail>
          <Detail label="Email" wide>
            {request.email} <ConfirmationBadge request={request} />
          </Detail>
          {request.authenticationType === 'securid' && <SecurIdClientDetails {...request} />}
        </Details>
      </Panel>
      <InvitationsPanel request={request} />
      {request.background && <BackgroundPanels {...request.background} />}
      <CertificatePanel title="Requested certificate" certificate={request.certificate} />
      {!request.account && <ContactPanel details={request} />}
    </>
  );
}

export const newAccountView: KindView<'new'> = {
  queueTitle: 'New Account Requests',
  instruction: 'Open a request to approve it, deny it or ask the applicant for more.',
  title: 'New Account Request',
  identifier: { heading: 'Username', of: (request) => request.username },
  Details: Applicant,
  feedback: {
    approve: (request) => `New account request APPROVED for ${fullName(request)}`,
    deny: (request) => `New account request DENIED for ${fullName(request)}`,
  },
};
