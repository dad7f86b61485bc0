import { Flex } from '@chakra-ui/react';
import { Search, SearchX, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { accountListApi } from '#client/account-list.ts';
import { type AccountFilter, accountFilterSchema, chosenFilters } from '#model/accounts/account-list.ts';
import { SEARCH_HINT } from '#shared/accounts/account-search.tsx';
import { ExportButton } from '#shared/export/export-button.tsx';
import { saveCsv } from '#shared/export/save-csv.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useFilters } from '#shared/reading/use-filters.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { Empty } from '#ui/empty.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { Form, SubmitButton } from '#ui/forms/form.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { AccountTable } from './account-table.tsx';
import { FilterFields } from './filter-fields.tsx';
import { MembershipExport } from './membership-export.tsx';

export function SearchAccountsPage(): ReactElement {
  const mayExport = useSession().can('EXPORT_RECORDS');
  const paging = usePaging();
  const [filter, setFilter] = useFilters(accountFilterSchema);
  const query = accountListApi.useListAccountsQuery({ ...paging.query, ...filter });
  const { call } = useCalls();
  const download = useSubmit((typed: AccountFilter) =>
    saveCsv<string>('account-list', (after) =>
      call(accountListApi.endpoints.exportAccountList, { ...typed, after }),
    ),
  );
  const empty = (
    <Empty icon={SearchX} title="No results found.">
      Try fewer filters, or fewer or shorter words.
    </Empty>
  );
  return (
    <Page title="Search Accounts" actions={mayExport && <MembershipExport />}>
      <Form schema={accountFilterSchema} initialValues={filter} followsInitialValues onSubmit={setFilter}>
        <TextField name="term" type="search" label="Search" hint={SEARCH_HINT} unmarked {...VERBATIM} />
        <FilterFields />
        <Flex gap="2" wrap="wrap">
          <SubmitButton>
            <Search /> Search
          </SubmitButton>
          {mayExport && (
            <ExportButton schema={accountFilterSchema} busy={download.busy} onExport={download.submit} />
          )}
          {chosenFilters(filter).length > 0 && (
            <ButtonLink to="/manage-accounts" variant="ghost">
              <X /> Clear
            </ButtonLink>
          )}
        </Flex>
      </Form>
      <FailureNotice failure={download.failure} />
      <PagedList query={query} paging={paging} alwaysPaged empty={empty}>
        {(rows) => <AccountTable rows={rows} />}
      </PagedList>
    </Page>
  );
}
