import { Box, Text, VisuallyHidden } from '@chakra-ui/react';
import { Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { mailingListsApi } from '#client/mailing-lists.ts';
import type { EligibleMember, MailingList } from '#model/lists/mailing-lists.ts';
import { BACK_TO_LISTS } from '#shared/lists/list-wording.ts';
import { WithList } from '#shared/lists/with-list.tsx';
import { PagedList, SearchForm, usePaging } from '#shared/reading/paged-list.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Empty, NoResults } from '#ui/empty.tsx';
import { Checkbox } from '#ui/forms/checkbox.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { useListSubscription } from './use-list-subscription.ts';

const USER: Column<EligibleMember> = {
  heading: 'User',
  cell: ({ user_full_name, user_email, is_paused }) => (
    <Box>
      <Box fontWeight="medium">
        {user_full_name} {is_paused && <StatusBadge status="locked" />}
      </Box>
      <Text color="fg.muted">{user_email}</Text>
    </Box>
  ),
};

function ListMembers({ list: { id, permission_group, is_moderator } }: { list: MailingList }): ReactElement {
  const paging = usePaging();
  const query = mailingListsApi.useListEligibleMembersQuery({ id, ...paging.query });
  const { choose, unconfirmedChange, failure } = useListSubscription(query.isFetching);
  const subscribed: Column<EligibleMember> = {
    heading: 'Subscribed',
    cell: ({ user_email, is_subscribed }) => (
      <Checkbox
        label={<VisuallyHidden>{user_email} is subscribed</VisuallyHidden>}
        checked={
          unconfirmedChange?.user_email === user_email ? unconfirmedChange.is_subscribed : is_subscribed
        }
        disabled={!is_moderator}
        onChange={(isOn) => choose({ id, user_email, is_subscribed: isOn })}
      />
    ),
  };
  return (
    <Page
      narrow
      title={`${id} Member Administration`}
      description={`Everyone who holds ${permission_group} is eligible. A locked account gets no mail.`}
      back={BACK_TO_LISTS}
    >
      <SearchForm paging={paging} label="Search by name or email" />
      <FailureNotice failure={failure} />
      <PagedList
        query={query}
        paging={paging}
        empty={
          paging.query.term ? (
            <NoResults />
          ) : (
            <Empty icon={Users} title="This mailing list has no eligible users." />
          )
        }
      >
        {(rows) => <DataTable label="Eligible users" columns={[USER, subscribed]} rows={rows} />}
      </PagedList>
    </Page>
  );
}

export function ListMembersPage(): ReactElement {
  const { can } = useSession();
  return (
    <WithList mayOpen={(list) => list.is_moderator || can('VIEW_MEMBERSHIP')}>
      {(list) => <ListMembers list={list} />}
    </WithList>
  );
}
