import { Badge, Box, Flex, Text } from '@chakra-ui/react';
import { CircleCheck, Users } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { groupsApi } from '#client/groups.ts';
import { membershipsApi } from '#client/memberships.ts';
import type { Group } from '#model/groups/groups.ts';
import type { Membership } from '#model/groups/memberships.ts';
import { EndDate } from '#shared/groups/end-date.tsx';
import { RoleBadge } from '#shared/groups/role-badge.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { Empty, NoResults } from '#ui/empty.tsx';
import { ButtonLink, TextLink } from '#ui/links.tsx';
import { Surface } from '#ui/surface.tsx';

interface GroupItemProps {
  id: string;
  name: ReactNode;
  description: string;
  badge: ReactNode;
  children: ReactNode;
}

function GroupItem({ id, name, description, badge, children }: GroupItemProps): ReactElement {
  return (
    <Flex
      as="li"
      px="4"
      py="3.5"
      columnGap="6"
      rowGap="2"
      align="center"
      wrap="wrap"
      textStyle="sm"
      _notLast={{ borderBottomWidth: '1px' }}
    >
      <Box flex="1 1 16rem" minW="0">
        <Flex columnGap="2" align="center" wrap="wrap">
          <Text fontWeight="semibold">{name}</Text>
          <Text color="fg.muted" fontFamily="mono" textStyle="xs">
            {id}
          </Text>
          {badge}
        </Flex>
        <Text color="fg.muted" mt="0.5">
          {description}
        </Text>
      </Box>
      <Flex columnGap="5" rowGap="2" align="center" wrap="wrap">
        {children}
      </Flex>
    </Flex>
  );
}

function OwnGroup({ user_group: id, group, role, username, ends_on }: Membership): ReactElement {
  const administration = role === 'admin' && `/group-administration/${id}`;
  const name = administration ? (
    <TextLink to={administration} standalone fontWeight="semibold">
      {group.name}
    </TextLink>
  ) : (
    group.name
  );
  return (
    <GroupItem
      id={id}
      name={name}
      description={group.description}
      badge={
        <>
          <RoleBadge role={role} />
          <EndDate day={ends_on} isAdmin={role === 'admin'} />
        </>
      }
    >
      {administration && (
        <TextLink to={administration} standalone>
          administer members
        </TextLink>
      )}
      <TextLink to={`/change-membership/${id}/${username}`} standalone>
        view/edit membership
      </TextLink>
    </GroupItem>
  );
}

export function OwnGroups(): ReactElement {
  const { username } = useSession();
  const paging = usePaging('member');
  const query = membershipsApi.useSearchMembershipsQuery({ username, ...paging.query });
  const none = (
    <Empty icon={Users} title="You are not a member of any available group.">
      Find your project below, or request a new group.
    </Empty>
  );
  return (
    <PagedList query={query} paging={paging} empty={paging.query.term ? <NoResults /> : none}>
      {(rows) => (
        <Surface as="ul">
          {rows.map((membership) => (
            <OwnGroup key={membership.id} {...membership} />
          ))}
        </Surface>
      )}
    </PagedList>
  );
}

function JoinAction({ group }: { group: Group }): ReactElement {
  const { username } = useSession();
  if (group.has_pending_request)
    return (
      <Badge colorPalette="blue" size="md" rounded="full">
        Request pending
      </Badge>
    );
  if (!group.is_eligible) return <Text color="fg.muted">Requires DoD PKI authentication</Text>;
  return (
    <ButtonLink to={`/request-membership/${group.id}/${username}`} size="sm" variant="outline">
      Request Membership
    </ButtonLink>
  );
}

export function JoinableGroups(): ReactElement {
  const paging = usePaging('joinable');
  const query = groupsApi.useListGroupsQuery({ show: 'joinable', ...paging.query });
  const none = <Empty icon={CircleCheck} title="You are a member of all available groups" />;
  const open = (
    <Badge colorPalette="green" rounded="full">
      Open access
    </Badge>
  );
  return (
    <PagedList query={query} paging={paging} empty={paging.query.term ? <NoResults /> : none}>
      {(rows) => (
        <Surface as="ul">
          {rows.map((group) => (
            <GroupItem
              key={group.id}
              id={group.id}
              name={group.name}
              description={group.description}
              badge={group.open_access && open}
            >
              <JoinAction group={group} />
            </GroupItem>
          ))}
        </Surface>
      )}
    </PagedList>
  );
}
