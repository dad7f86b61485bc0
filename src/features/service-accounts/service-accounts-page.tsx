import { Bot, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { ServiceAccountList } from '#shared/accounts/service-account-list.tsx';
import { SearchForm, usePaging } from '#shared/reading/paged-list.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { Empty, NoResults } from '#ui/empty.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';

const NONE_YET = (
  <Empty icon={Bot} title="There are no service accounts yet.">
    A group's admins request one on the group's page. A site admin can make one for the site.
  </Empty>
);

export function ServiceAccountsPage(): ReactElement {
  const paging = usePaging();
  const add = useSession().can('MANAGE_ROLES') && (
    <ButtonLink to="/add-service-account" size="sm">
      <Plus /> New Service Account
    </ButtonLink>
  );
  return (
    <Page
      title="Service Accounts"
      description="Accounts for builds and scripts. None of them can sign in to the portal."
      actions={add}
    >
      <SearchForm paging={paging} label="Name or username" />
      <ServiceAccountList paging={paging} empty={paging.query.term ? <NoResults /> : NONE_YET} />
    </Page>
  );
}
