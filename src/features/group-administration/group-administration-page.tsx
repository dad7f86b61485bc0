import { Flex } from '@chakra-ui/react';
import { ClipboardPaste, MailPlus, Pencil, UserPlus } from 'lucide-react';
import type { ComponentType, ReactElement } from 'react';
import type { Group } from '#model/groups/groups.ts';
import { GroupDetailsList } from '#shared/groups/group-details.tsx';
import { SynchronizationWarning } from '#shared/groups/synchronization-warning.tsx';
import { BACK_TO_GROUPS, WithGroup } from '#shared/groups/with-group.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { Section } from '#ui/section.tsx';
import { ArchivePanel } from './archive-panel.tsx';
import { GroupLists, PendingLists } from './group-lists.tsx';
import { GroupServiceAccounts } from './group-service-accounts.tsx';
import { GroupServices } from './group-services.tsx';
import { Invitations } from './invitations.tsx';
import { Members } from './members.tsx';
import { MoveEndDates } from './move-end-dates.tsx';
import { PermissionGroups } from './permission-groups.tsx';
import { StandIns } from './stand-ins.tsx';

interface GroupAdministrationProps {
  /** The route supplies the request screens' own queue, as one feature does not import another. */
  Queue: ComponentType<{ groupId: string }>;
}

function GroupAdministration({ group, Queue }: GroupAdministrationProps & { group: Group }): ReactElement {
  const { id, permissions } = group;
  const edit = permissions.includes('EDIT_USER_GROUP') && (
    <ButtonLink to={`/edit-usergroup-details/${id}`} size="sm" variant="outline">
      <Pencil /> edit group details
    </ButtonLink>
  );
  const addUser = permissions.includes('ADJUDICATE_MEMBERSHIP_REQUEST') && (
    <Flex gap="2" wrap="wrap">
      <MoveEndDates group={group} />
      <ButtonLink to={`/add-several-to-group/${id}`} size="sm" variant="outline">
        <ClipboardPaste /> Add Several
      </ButtonLink>
      <ButtonLink to={`/add-user-to-group/${id}`} size="sm">
        <UserPlus /> Add User
      </ButtonLink>
    </Flex>
  );
  const requestList = permissions.includes('SUBMIT_MAILING_LIST_REQUEST') && (
    <ButtonLink to={`/mailing-lists/new/${id}`} size="sm" variant="outline">
      <MailPlus /> request a mailing list
    </ButtonLink>
  );
  return (
    <Page title={group.name} back={BACK_TO_GROUPS}>
      <SynchronizationWarning />
      {!group.has_admin && (
        <Notice status="warning">This group has no active admin. Make a member an admin, or add one.</Notice>
      )}
      <Panel title="Details" actions={edit}>
        <GroupDetailsList id={id} group={group} />
      </Panel>
      <Section title="Membership Requests">
        <Queue groupId={id} />
        {permissions.includes('VIEW_MEMBERSHIP') && <StandIns groupId={id} />}
      </Section>
      {permissions.includes('VIEW_MEMBERSHIP') && (
        <Section title="Members" actions={addUser}>
          <Members group={group} />
        </Section>
      )}
      {permissions.includes('VIEW_MEMBERSHIP') && <Invitations group={group} />}
      <Section title="Mailing Lists" actions={requestList}>
        {permissions.includes('VIEW_MEMBERSHIP') && <PendingLists groupId={id} />}
        <GroupLists groupId={id} />
      </Section>
      <GroupServiceAccounts group={group} />
      <Section title="Additional Permission Groups">
        <PermissionGroups group={group} />
      </Section>
      {permissions.includes('EDIT_USER_GROUP') && (
        <>
          <GroupServices group={group} />
          <ArchivePanel groupId={id} />
        </>
      )}
    </Page>
  );
}

export function GroupAdministrationPage({ Queue }: GroupAdministrationProps): ReactElement {
  return (
    <WithGroup needs="LIST_MEMBERSHIP_REQUESTS">
      {(group) => <GroupAdministration group={group} Queue={Queue} />}
    </WithGroup>
  );
}
