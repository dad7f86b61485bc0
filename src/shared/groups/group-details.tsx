import type { ReactElement } from 'react';
import { counted } from '#model/counted.ts';
import { isHidden } from '#model/groups/group-rules.ts';
import type { GroupDetails } from '#model/groups/groups.ts';
import { serviceLabel } from '#model/services/services.ts';
import { useSite } from '#shared/site/site.ts';
import { Detail, Details } from '#ui/data/details.tsx';

interface GroupDetailsListProps {
  id: string;
  group: GroupDetails;
  withPermissionGroups?: boolean;
}

export function GroupDetailsList({ id, group, withPermissionGroups }: GroupDetailsListProps): ReactElement {
  const site = useSite();
  return (
    <Details>
      <Detail label="Identifier">{id}</Detail>
      <Detail label="Name">{group.name}</Detail>
      <Detail label="Domain">{group.domain}</Detail>
      <Detail label="Access">
        {group.open_access ? 'Open: anyone can join as a user' : 'By approval of an admin'}
      </Detail>
      <Detail label="Membership Constraint">{group.memberConstraint}</Detail>
      <Detail label="Visibility">
        {isHidden(id, group.visibility)
          ? `Hidden; managed by members of ${group.visibility}`
          : group.visibility}
      </Detail>
      {group.max_membership_days && (
        <Detail label="Longest Membership">{counted(group.max_membership_days, 'day')}</Detail>
      )}
      <Detail label="Description" wide>
        {group.description}
      </Detail>
      <Detail label="Services" wide>
        {group.services.map((service) => serviceLabel(service, site)).join(', ') || 'None'}
      </Detail>
      {withPermissionGroups && (
        <Detail label="Additional Permission Groups" wide>
          {group.groups.join(', ') || 'None'}
        </Detail>
      )}
    </Details>
  );
}
