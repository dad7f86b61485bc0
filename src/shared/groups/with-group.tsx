import type { ReactElement, ReactNode } from 'react';
import { useParams } from 'react-router';
import { groupsApi } from '#client/groups.ts';
import type { Permission } from '#model/accounts/permissions.ts';
import { toFailure } from '#model/failure.ts';
import type { Group } from '#model/groups/groups.ts';
import { Loaded, type Query } from '#shared/reading/loaded.tsx';
import { TurnAway } from '#shared/turn-away.ts';
import { Loading } from '#ui/loading.tsx';
import { ArchivedGroup } from './archived-group.tsx';

export const BACK_TO_GROUPS = { to: '/groups', label: 'Groups' };

/** `Loaded` for a group's screens. If the server forbids the read, the person is sent to their groups. */
export function LoadedForGroup<Data>({
  query,
  fresh,
  children,
}: {
  query: Query<Data>;
  fresh?: boolean;
  children: (data: Data) => ReactNode;
}): ReactElement {
  if (query.error && !query.isFetching && toFailure(query.error).code === 403)
    return <TurnAway to={BACK_TO_GROUPS.to} />;
  return (
    <Loaded
      query={query}
      fresh={fresh}
      page={{ subject: 'group', back: BACK_TO_GROUPS }}
      describe={({ message }) => message.charAt(0).toUpperCase() + message.slice(1)}
    >
      {children}
    </Loaded>
  );
}

/** Loads the route's group, for those who hold `needs` in it. */
export function WithGroup({
  needs,
  otherwise = '/groups',
  fresh,
  children,
}: {
  needs?: Permission;
  /** Where to send someone who lacks the permission. */
  otherwise?: string;
  /** For a form, which reads its values once. */
  fresh?: boolean;
  children: (group: Group) => ReactNode;
}): ReactElement {
  const { usergroupId = '' } = useParams();
  const query = groupsApi.useGetGroupQuery({ id: usergroupId });
  // The cached group may date from before the person was made its admin.
  const turnAway = query.isFetching ? <Loading /> : <TurnAway to={otherwise} />;
  return (
    <LoadedForGroup query={query} fresh={fresh}>
      {(group) => {
        if (group.archived_at)
          return <ArchivedGroup group={group} since={group.archived_at} back={BACK_TO_GROUPS} />;
        return needs && !group.permissions.includes(needs) ? turnAway : children(group);
      }}
    </LoadedForGroup>
  );
}
