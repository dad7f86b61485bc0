import { Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { membershipsApi } from '#client/memberships.ts';
import { requestsApi } from '#client/requests.ts';
import { serviceAccountPath } from '#model/accounts/service-accounts.ts';
import type { Group } from '#model/groups/groups.ts';
import type { Membership } from '#model/groups/memberships.ts';
import { requestPath } from '#model/requests/request-kinds.ts';
import { ownRequestPath } from '#model/requests/requests.ts';
import { DifferenceList } from '#shared/groups/difference-list.tsx';
import { hasCome } from '#shared/groups/end-date.tsx';
import { RoleBadge } from '#shared/groups/role-badge.tsx';
import { SynchronizationWarning } from '#shared/groups/synchronization-warning.tsx';
import { BACK_TO_GROUPS, LoadedForGroup, WithGroup } from '#shared/groups/with-group.tsx';
import { Arrivals } from '#shared/services/arrivals.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { formatDateTime } from '#ui/data/dates.ts';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { MembershipForm } from './membership-form.tsx';

interface ScreenProps {
  group: Group;
  username: string;
  isAdding: boolean;
  isOwned: boolean;
}

function MembershipScreen({
  membership,
  ...subject
}: ScreenProps & { membership: Membership | undefined }): ReactElement {
  const { group, username, isAdding, isOwned } = subject;
  const isSelf = username === useSession().username;
  const [pending] =
    requestsApi.useListRequestsQuery({ kind: 'membership', user_group: group.id, username }).data?.rows ?? [];
  const mayDecide = group.permissions.includes('ADJUDICATE_MEMBERSHIP_REQUEST');
  const isIneligible = isSelf && !membership && !group.is_eligible;
  const canOnlyWait = pending !== undefined && !membership && !mayDecide;
  const isRequester = isSelf || !mayDecide;
  const toGroup =
    isSelf && !isAdding ? BACK_TO_GROUPS : { to: `/group-administration/${group.id}`, label: group.name };

  const title = `${membership ? 'Change' : 'Request'} Membership: ${group.id}${isSelf ? '' : ` for ${username}`}`;
  return (
    <Page
      narrow
      title={isAdding ? `Add ${username} To Group ${group.id}` : title}
      badge={membership && <Arrivals username={username} user_group={group.id} />}
      description={
        <>
          {group.name} · Current role: {membership ? <RoleBadge role={membership.role} /> : 'none'}
        </>
      }
      back={isOwned ? { to: serviceAccountPath(username), label: username } : toGroup}
    >
      <SynchronizationWarning />
      {membership?.ends_on && (
        <Notice status="info">
          {membership.role === 'admin' && hasCome(membership.ends_on)
            ? `This membership was to end on ${membership.ends_on}. It is that of the last admin, so it lasts until the group has another.`
            : `This membership ends on ${membership.ends_on}.`}{' '}
          To extend it, choose a later end date
          {mayDecide ? '' : ", which one of the group's admins has to approve"}.
        </Notice>
      )}
      {pending?.kind === 'membership' && (
        <Notice status="warning">
          <Stack gap="2">
            <Text>A request from {formatDateTime(pending.created)} is pending:</Text>
            <DifferenceList difference={pending} />
            <TextLink to={isRequester ? ownRequestPath(pending) : requestPath(pending)} alignSelf="start">
              {isRequester ? 'View or cancel the request' : 'Decide the request'}
            </TextLink>
          </Stack>
        </Notice>
      )}
      {isIneligible && (
        <Notice status="warning">
          This group requires DoD PKI authentication, which your account does not use.
        </Notice>
      )}
      {!isIneligible && !canOnlyWait && (
        <MembershipForm {...subject} current={membership?.direct ?? []} endsOn={membership?.ends_on} />
      )}
    </Page>
  );
}

function WithMembership(props: ScreenProps): ReactElement {
  const query = membershipsApi.useSearchMembershipsQuery({
    user_group: props.group.id,
    username: props.username,
  });
  return (
    <LoadedForGroup query={query}>
      {({ rows }) => <MembershipScreen {...props} membership={rows[0]} />}
    </LoadedForGroup>
  );
}

/** Requesting, changing, leaving and adding are one screen. */
export function MembershipPage({
  isAdding = false,
  isOwned = false,
}: Partial<Pick<ScreenProps, 'isAdding' | 'isOwned'>>): ReactElement {
  const own = useSession().username;
  const username = useParams().username?.toLowerCase() ?? own;
  return (
    <WithGroup
      needs={isAdding || (username !== own && !isOwned) ? 'ADJUDICATE_MEMBERSHIP_REQUEST' : undefined}
    >
      {(group) => <WithMembership group={group} username={username} isAdding={isAdding} isOwned={isOwned} />}
    </WithGroup>
  );
}
