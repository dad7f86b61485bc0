import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { SearchForm, usePaging } from '#shared/reading/paged-list.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { ButtonLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';
import { Section } from '#ui/section.tsx';
import { AllGroups } from './all-groups.tsx';
import { ArchivedGroups } from './archived-groups.tsx';
import { JoinableGroups, OwnGroups } from './own-and-joinable.tsx';
import { OwnStandIns } from './own-stand-ins.tsx';

export function GroupsPage(): ReactElement {
  const { can } = useSession();
  const requestGroup = (
    <ButtonLink to="/request-user-group">
      <Plus /> Request A New Group
    </ButtonLink>
  );
  return (
    <Page
      title="Groups"
      description="A group opens a project's space in each service."
      actions={requestGroup}
    >
      <OwnStandIns />
      <SearchForm paging={usePaging()} label="Filter groups" />
      <Section title="Member of">
        <OwnGroups />
      </Section>
      <Section title="Can request membership in">
        <JoinableGroups />
      </Section>
      {can('LIST_USER_GROUP_REQUESTS') && (
        <Section title="Manage All Groups">
          <AllGroups />
        </Section>
      )}
      {can('LIST_USER_GROUP_REQUESTS') && <ArchivedGroups />}
    </Page>
  );
}
