import { Text, VisuallyHidden } from '@chakra-ui/react';
import { Mails } from 'lucide-react';
import type { ReactElement } from 'react';
import { mailingListsApi } from '#client/mailing-lists.ts';
import { NETWORK_FAILURE } from '#client/send.ts';
import type { Failure } from '#model/failure.ts';
import type { MailingList } from '#model/lists/mailing-lists.ts';
import { ListTable } from '#shared/lists/list-table.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import type { Column } from '#ui/data/data-table.tsx';
import { Empty } from '#ui/empty.tsx';
import { Checkbox } from '#ui/forms/checkbox.tsx';
import { RadioChoices } from '#ui/forms/radio-choices.tsx';
import { FailureNotice, Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { useListSubscription } from './use-list-subscription.ts';

const DELIVERIES = [
  { value: 'immediate', label: 'Immediate' },
  { value: 'digest', label: 'Digest' },
];

function describe({ message }: Failure): string {
  return message.startsWith(NETWORK_FAILURE) ? message : `${NETWORK_FAILURE} (${message})`;
}

function OwnLists({ rows, isRefreshing }: { rows: MailingList[]; isRefreshing: boolean }): ReactElement {
  const { choose, unconfirmedChange, failure } = useListSubscription(isRefreshing);
  const columns: Column<MailingList>[] = [
    {
      heading: 'Subscribed',
      cell: ({ id, is_eligible, is_subscribed }) =>
        is_eligible ? (
          <Checkbox
            label={<VisuallyHidden>Subscribed to {id}</VisuallyHidden>}
            checked={is_subscribed}
            onChange={(isOn) => choose({ id, is_subscribed: isOn, is_regular_subscription: true })}
          />
        ) : (
          <Text color="fg.muted">Not eligible</Text>
        ),
    },
    {
      heading: 'Notifications',
      cell: ({ id, is_subscribed, is_regular_subscription }) =>
        is_subscribed ? (
          <RadioChoices
            inline
            label={`Notifications from ${id}`}
            choices={DELIVERIES}
            value={is_regular_subscription ? 'immediate' : 'digest'}
            onChange={(chosen) =>
              choose({ id, is_subscribed: true, is_regular_subscription: chosen === 'immediate' })
            }
          />
        ) : (
          '–'
        ),
    },
  ];
  return (
    <>
      {rows.some((list) => !list.has_list_server) && (
        <Notice status="info">
          These lists carry no mail yet, as no list server is connected. Your choices are kept for when one
          is.
        </Notice>
      )}
      <FailureNotice failure={failure} />
      <ListTable
        columns={columns}
        rows={rows.map((list) =>
          list.id === unconfirmedChange?.id ? { ...list, ...unconfirmedChange } : list,
        )}
      />
    </>
  );
}

export function ListsPage(): ReactElement {
  const paging = usePaging();
  const query = mailingListsApi.useListMailingListsQuery(paging.query);
  return (
    <Page title="Mailing Lists" description="The lists of your groups. Each change is saved at once.">
      <PagedList
        query={query}
        paging={paging}
        describe={describe}
        empty={
          <Empty icon={Mails} title="There are no mailing lists associated with your groups.">
            A group&apos;s admins can request one on its page.
          </Empty>
        }
      >
        {(rows) => <OwnLists rows={rows} isRefreshing={query.isFetching} />}
      </PagedList>
    </Page>
  );
}
