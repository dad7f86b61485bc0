import { Box } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { groupsApi } from '#client/groups.ts';
import { toFailure } from '#model/failure.ts';
import { parseGroupName, roleAmong } from '#model/groups/group-names.ts';
import { describeGrantedEnd } from '#model/groups/membership-end.ts';
import type { RequestDetail } from '#model/requests/requests.ts';
import { DifferenceList } from '#shared/groups/difference-list.tsx';
import { GroupDetailsList } from '#shared/groups/group-details.tsx';
import { RoleBadge } from '#shared/groups/role-badge.tsx';
import { SynchronizationWarning } from '#shared/groups/synchronization-warning.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSite } from '#shared/site/site.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { TextLink } from '#ui/links.tsx';
import { Panel } from '#ui/panel.tsx';
import type { KindView } from './kind-view.ts';

function Standing({ request }: { request: RequestDetail<'membership'> }): ReactElement | null {
  const site = useSite();
  if (!request.membership) return null;
  const { present, granted_end } = request.membership;
  if (granted_end === undefined) return null;
  const isOpen = request.status !== 'approved';
  const role = present && roleAmong(present.direct);
  const others = present?.direct.filter((name) => parseGroupName(name, site).slot !== 'role') ?? [];
  return (
    <Box mt="5">
      <Details>
        {isOpen && <Detail label="Present role">{role ? <RoleBadge role={role} /> : 'Not a member'}</Detail>}
        {present && <Detail label="Present end date">{present.ends_on ?? 'No end date'}</Detail>}
        {others.length > 0 && (
          <Detail label="Also holds" wide>
            {others.join(', ')}
          </Detail>
        )}
        <Detail label={isOpen ? 'End date if approved today' : 'End date granted'} wide>
          {granted_end ? describeGrantedEnd(granted_end, request.ends_on) : 'No end date'}
        </Detail>
      </Details>
    </Box>
  );
}

function RequestedChange({ request }: { request: RequestDetail<'membership'> }): ReactElement {
  const id = request.user_group;
  const query = groupsApi.useGetGroupQuery({ id });
  // The requester sees this panel too, even after leaving a group that is hidden.
  const isHidden = toFailure(query.error).code === 404;
  const then = request.membership?.group_then;
  const groupLink = query.data?.permissions.includes('LIST_MEMBERSHIP_REQUESTS') && (
    <TextLink to={`/group-administration/${id}`} standalone textStyle="sm">
      Administer {id}
    </TextLink>
  );
  return (
    <>
      <Panel title="Requested change">
        <DifferenceList difference={request} />
        <Standing request={request} />
        <SynchronizationWarning mt="4" />
      </Panel>
      {then && (
        <Panel
          title="Group"
          description={`As it was when this request was ${request.status}.`}
          actions={groupLink}
        >
          <GroupDetailsList id={id} group={{ ...then, groups: [] }} />
        </Panel>
      )}
      {!then && !isHidden && (
        <Panel title="Group" actions={groupLink}>
          <Loaded query={query}>{(group) => <GroupDetailsList id={id} group={group} />}</Loaded>
        </Panel>
      )}
    </>
  );
}

export const membershipView: KindView<'membership'> = {
  queueTitle: 'Membership Requests',
  instruction: 'People who ask to join, or for more access, in all the groups that you look after.',
  title: 'Membership Request',
  identifier: { heading: 'Group', of: (request) => request.user_group },
  showsUsername: true,
  showsExactTimes: true,
  confirmation: 'Approve this membership request?',
  Details: RequestedChange,
  feedback: {
    approve: (request) => `Membership request of ${request.username} for ${request.user_group} approved.`,
    deny: (request) => `Membership request of ${request.username} for ${request.user_group} denied.`,
  },
};
