import { Button, Text } from '@chakra-ui/react';
import { Link2Off, MailOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SnapshotFrom } from 'xstate';
import type { requestAccountMachine } from '#machines/request-account.ts';
import type { InvitationOffer } from '#model/groups/invitations.ts';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { Loading } from '#ui/loading.tsx';
import { FailureNotice, Notice } from '#ui/notice.tsx';
import { Outcome } from '#ui/outcome.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { Sheet } from '#ui/surface.tsx';
import type { UsedInvitation } from './used-invitation.ts';

const invited = ({ inviter_name, group_name, role }: InvitationOffer): string =>
  `${inviter_name} has invited you to the group ${group_name}, with the role ${role}.`;

/** Goes above the application. */
export function InvitationNotice({ offer }: { offer: InvitationOffer }): ReactElement {
  const ifDod = offer.needs_certificate ? ' The group takes only people who sign in with a certificate.' : '';
  return (
    <Notice status="info">{`${invited(offer)} You join it once staff approve this request.${ifDod}`}</Notice>
  );
}

export function InvitationAccepted({ group_name, existing }: UsedInvitation): ReactElement {
  return (
    <FlowEnd title="Invitation accepted">
      {existing?.kind === 'account'
        ? `${existing.username} is a member of ${group_name}.`
        : `You join ${group_name} once staff approve your request.`}
    </FlowEnd>
  );
}

interface InvitationViewsProps {
  state: SnapshotFrom<typeof requestAccountMachine>;
  send: (event: { type: 'accept' } | { type: 'retry' }) => void;
}

/** Every step of an invitation but its application. */
export function InvitationViews({ state, send }: InvitationViewsProps): ReactElement {
  const { offer, failure } = state.context;
  if (state.matches('unusable')) {
    const apply = (
      <ButtonLink to="/request-account" variant="outline">
        Request an Account
      </ButtonLink>
    );
    return (
      <Outcome icon={Link2Off} tone="gray" title="This invitation cannot be used" action={apply}>
        {failure?.message}
      </Outcome>
    );
  }
  if (state.matches({ invitation: 'unchecked' })) {
    return (
      <SheetPage title="The invitation could not be checked">
        <FailureNotice failure={failure} />
        <Button onClick={() => send({ type: 'retry' })}>Try Again</Button>
      </SheetPage>
    );
  }
  if (!offer?.existing) {
    return (
      <Sheet>
        <Loading />
      </Sheet>
    );
  }
  const { kind, username } = offer.existing;
  if (state.matches('accepted')) return <InvitationAccepted {...offer} />;
  return (
    <SheetPage title="Accept the Invitation" description={invited(offer)}>
      <Text>
        {`${offer.email} already has an ${kind}, with the username ${username}. Accept only if that is yours.`}
      </Text>
      <FailureNotice failure={failure} />
      <Button loading={state.hasTag('busy')} loadingText="Accept" onClick={() => send({ type: 'accept' })}>
        <MailOpen /> Accept
      </Button>
    </SheetPage>
  );
}
