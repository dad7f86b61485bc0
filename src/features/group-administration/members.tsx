import { Badge, Flex } from '@chakra-ui/react';
import { ListFilter, Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { memberExportApi } from '#client/member-export.ts';
import { membershipsApi } from '#client/memberships.ts';
import { isRoleName, parseGroupName } from '#model/groups/group-names.ts';
import type { Group } from '#model/groups/groups.ts';
import { type MemberFilter, memberFilterSchema, type Membership } from '#model/groups/memberships.ts';
import { AccountLink } from '#shared/accounts/account-link.tsx';
import { emailCell, lastNameCell } from '#shared/accounts/bot-badge.tsx';
import { ExportButton } from '#shared/export/export-button.tsx';
import { saveCsv } from '#shared/export/save-csv.ts';
import { EndDate } from '#shared/groups/end-date.tsx';
import { RoleBadge } from '#shared/groups/role-badge.tsx';
import { ROLE_CHOICES } from '#shared/groups/role-choices.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useFilters } from '#shared/reading/use-filters.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSite } from '#shared/site/site.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Empty, NoResults } from '#ui/empty.tsx';
import { FieldRow } from '#ui/forms/field-row.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { Form, SubmitButton } from '#ui/forms/form.tsx';
import { SelectField } from '#ui/forms/select-field.tsx';
import { TextLink } from '#ui/links.tsx';
import { FailureNotice } from '#ui/notice.tsx';

const FIELDS = [
  { value: 'any', label: 'Any field' },
  { value: 'last_name', label: 'Last name' },
  { value: 'first_name', label: 'First name' },
  { value: 'username', label: 'Username' },
];
const ROLES = [{ value: 'all', label: 'All' }, ...ROLE_CHOICES];

function OtherNames({ direct }: Membership): ReactElement {
  const site = useSite();
  const others = direct.filter((name) => !isRoleName(name)).map((name) => parseGroupName(name, site));
  return (
    <Flex gap="1" wrap="wrap" maxW="64">
      {others.map(({ suffix }) => (
        <Badge key={suffix} colorPalette="gray" variant="outline" whiteSpace="normal">
          {suffix}
        </Badge>
      ))}
      {others.length === 0 && '–'}
    </Flex>
  );
}

const COLUMNS: Column<Membership>[] = [
  { heading: 'Last Name', cell: ({ account }) => lastNameCell(account) },
  { heading: 'First Name', cell: ({ account }) => account.first_name },
  {
    heading: 'Username',
    cell: ({ account }) => (
      <span>
        <AccountLink username={account.username} />{' '}
        {!account.active && <StatusBadge status={account.status} />}
      </span>
    ),
  },
  { heading: 'Email', cell: ({ account }) => emailCell(account) },
  {
    heading: 'Role',
    cell: ({ role, ends_on }) => (
      <div>
        <RoleBadge role={role} />
        <EndDate day={ends_on} isAdmin={role === 'admin'} />
      </div>
    ),
  },
  { heading: 'Also holds', cell: (member) => <OtherNames {...member} /> },
];

const CHANGE_COLUMN: Column<Membership> = {
  heading: 'Change',
  isAction: true,
  cell: ({ user_group: id, username }) => (
    <TextLink to={`/request-membership/${id}/${username}`} standalone>
      Change
    </TextLink>
  ),
};

export function Members({ group }: { group: Group }): ReactElement {
  const paging = usePaging();
  const [filter, setFilter] = useFilters(memberFilterSchema);
  const query = membershipsApi.useSearchMembershipsQuery({
    user_group: group.id,
    ...paging.cursorQuery,
    ...filter,
  });
  const columns = group.permissions.includes('ADJUDICATE_MEMBERSHIP_REQUEST')
    ? [...COLUMNS, CHANGE_COLUMN]
    : COLUMNS;
  const { call } = useCalls();
  const download = useSubmit((typed: MemberFilter) =>
    saveCsv<string>(`${group.id}-members`, (after) =>
      call(memberExportApi.endpoints.exportMembers, { id: group.id, ...typed, after }),
    ),
  );
  const isFiltered = filter.term !== '' || filter.role !== 'all';
  return (
    <>
      <Form schema={memberFilterSchema} initialValues={filter} followsInitialValues onSubmit={setFilter}>
        <FieldRow>
          <TextField name="term" type="search" label="Filter members" unmarked {...VERBATIM} />
          <SelectField name="term_in" label="In" choices={FIELDS} unmarked />
          <SelectField name="role" label="Role" choices={ROLES} unmarked />
          <SubmitButton variant="outline">
            <ListFilter /> Filter
          </SubmitButton>
          <ExportButton schema={memberFilterSchema} busy={download.busy} onExport={download.submit} />
        </FieldRow>
      </Form>
      <FailureNotice failure={download.failure} />
      <PagedList
        query={query}
        paging={paging}
        empty={isFiltered ? <NoResults /> : <Empty icon={Users} title="No members in group" />}
      >
        {(rows) => <DataTable label="Members" columns={columns} rows={rows} />}
      </PagedList>
    </>
  );
}
