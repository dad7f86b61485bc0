import { Button } from '@chakra-ui/react';
import { MailPlus, Send } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { invitationsApi } from '#client/invitations.ts';
import type { Group } from '#model/groups/groups.ts';
import type { Invitation } from '#model/groups/invitations.ts';
import { useFeedback } from '#shared/feedback.ts';
import { InvitationStateBadge } from '#shared/groups/invitation-state.tsx';
import { RoleBadge } from '#shared/groups/role-badge.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { Empty } from '#ui/empty.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Section } from '#ui/section.tsx';
import { InviteDialog } from './invite-dialog.tsx';

const COLUMNS: Column<Invitation>[] = [
  { heading: 'Address', cell: ({ email }) => email },
  { heading: 'Role', cell: ({ role }) => <RoleBadge role={role} /> },
  { heading: 'Status', cell: ({ state }) => <InvitationStateBadge state={state} /> },
  { heading: 'Invited by', cell: ({ inviter }) => inviter },
  {
    heading: 'Link expires',
    cell: ({ state, expires }) => (state === 'invited' ? formatDateTime(expires) : '–'),
  },
];

export function Invitations({ group }: { group: Group }): ReactElement {
  const { id } = group;
  const paging = usePaging('invitations');
  // The page's term belongs to the filter of members.
  const query = invitationsApi.useListInvitationsQuery({ id, ...paging.query, term: '' });
  const [isInviting, setInviting] = useState(false);
  const [toWithdraw, setToWithdraw] = useState<Invitation>();
  const { call } = useCalls();
  const show = useFeedback();
  const { submit: withdraw, failure } = useSubmit(async (invitation: Invitation) => {
    await call(invitationsApi.endpoints.withdrawInvitation, { id, invitation: invitation.id });
    show(`The invitation of ${invitation.email} has been withdrawn.`);
  });

  const mayInvite = group.permissions.includes('EDIT_USER_GROUP');
  const invite = mayInvite && (
    <Button size="sm" variant="outline" onClick={() => setInviting(true)}>
      <Send /> Invite People
    </Button>
  );
  const withdrawal: Column<Invitation> = {
    heading: 'Withdraw',
    isAction: true,
    cell: (invitation) =>
      invitation.is_open && (
        <Button
          size="xs"
          variant="outline"
          aria-label={`Withdraw ${invitation.email}`}
          onClick={() => setToWithdraw(invitation)}
        >
          Withdraw
        </Button>
      ),
  };
  const empty = (
    <Empty icon={MailPlus} title="No one has been invited.">
      An invitation brings in someone who has no account yet.
    </Empty>
  );
  return (
    <Section title="Invitations" actions={invite}>
      <FailureNotice failure={failure} />
      <PagedList query={query} paging={paging} empty={empty}>
        {(rows) => (
          <DataTable
            label="Invitations"
            columns={mayInvite ? [...COLUMNS, withdrawal] : COLUMNS}
            rows={rows}
          />
        )}
      </PagedList>
      {isInviting && <InviteDialog group={group} onClose={() => setInviting(false)} />}
      {toWithdraw && (
        <ConfirmDialog
          title={`Withdraw the invitation of ${toWithdraw.email}?`}
          confirmLabel="Withdraw"
          destructive
          onConfirm={() => withdraw(toWithdraw)}
          onClose={() => setToWithdraw(undefined)}
        >
          Its link stops working. If the person has applied, staff still decide that, but an approval no
          longer makes them a member.
        </ConfirmDialog>
      )}
    </Section>
  );
}
