import { Search } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { accountSearchApi } from '#client/account-search.ts';
import { type FoundAccount, searchTermField } from '#model/accounts/account-search.ts';
import { PagedList, SearchForm, usePaging } from '#shared/reading/paged-list.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Empty, NoResults } from '#ui/empty.tsx';
import { AccountLink } from './account-link.tsx';
import { emailCell, lastNameCell } from './bot-badge.tsx';

export const SEARCH_HINT = '(Username, First Name, Last Name, Email)';

const COLUMNS: Column<FoundAccount>[] = [
  { heading: 'Last Name', cell: lastNameCell },
  { heading: 'First Name', cell: (account) => account.first_name },
  { heading: 'Username', cell: (account) => <AccountLink username={account.username} /> },
  { heading: 'Email', cell: emailCell },
  {
    heading: 'Active',
    cell: ({ active, closed }) => <StatusBadge status={active ? 'active' : closed ? 'closed' : 'locked'} />,
  },
];

interface AccountSearchProps {
  /** The group to which someone is being added, which lets its admins search. */
  groupId?: string;
  action?: (account: FoundAccount) => ReactNode;
}

export function AccountSearch({ groupId, action }: AccountSearchProps): ReactElement {
  const paging = usePaging();
  const hasTerm = paging.query.term !== '';
  const query = accountSearchApi.useSearchAccountsQuery(
    { ...paging.query, starts_with: false, group_id: groupId },
    { skip: !hasTerm },
  );
  const columns = action ? [...COLUMNS, { heading: 'Action', isAction: true, cell: action }] : COLUMNS;
  return (
    <>
      <SearchForm paging={paging} label="Search" hint={SEARCH_HINT} termField={searchTermField} />
      {hasTerm ? (
        <PagedList query={query} paging={paging} alwaysPaged empty={<NoResults />}>
          {(rows) => <DataTable label="Accounts" columns={columns} rows={rows} />}
        </PagedList>
      ) : (
        <Empty icon={Search} title="Search for an account">
          Part of a name or address is enough.
        </Empty>
      )}
    </>
  );
}
