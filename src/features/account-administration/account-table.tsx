import { Box, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import type { ListedAccount } from '#model/accounts/account-list.ts';
import { SITE_ROLE_LABELS } from '#model/accounts/permissions.ts';
import { AccountLink } from '#shared/accounts/account-link.tsx';
import { emailCell, lastNameCell } from '#shared/accounts/bot-badge.tsx';
import { METHOD_NAMES } from '#shared/accounts/method-names.ts';
import { EndDate } from '#shared/groups/end-date.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { UtcDay } from '#ui/data/date-time.tsx';

function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    children && (
      <Text textStyle="xs" color="fg.muted" my="0.5" overflowWrap="normal">
        {children}
      </Text>
    )
  );
}

const FACTOR_NOTES = { on: 'second factor', off: '', unavailable: '' };

const COLUMNS: Column<ListedAccount>[] = [
  { heading: 'Last Name', cell: lastNameCell },
  { heading: 'First Name', cell: (account) => account.first_name },
  {
    heading: 'Username',
    cell: ({ username, roles }) => (
      <div>
        <AccountLink username={username} />
        <Note>{roles.map((role) => SITE_ROLE_LABELS[role]).join(', ')}</Note>
      </div>
    ),
  },
  { heading: 'Email', cell: (account) => (account.is_erased ? '–' : emailCell(account)) },
  {
    heading: 'Active',
    cell: ({ status, is_erased, ends_on }) => (
      <div>
        <StatusBadge status={is_erased ? 'erased' : status} />
        <EndDate day={ends_on ?? undefined} />
      </div>
    ),
  },
  {
    heading: 'Method',
    cell: ({ is_service_account, authenticationType, second_factor }) => (
      <Box whiteSpace="nowrap">
        {is_service_account ? '–' : METHOD_NAMES[authenticationType]}
        <Note>{FACTOR_NOTES[second_factor]}</Note>
      </Box>
    ),
  },
  {
    heading: 'Last Sign-in',
    cell: ({ is_service_account, last_authenticated, is_dormant }) => (
      <div>
        {last_authenticated ? <UtcDay time={last_authenticated} /> : is_service_account ? '–' : 'Never'}
        <Note>{is_dormant && 'dormant'}</Note>
      </div>
    ),
  },
  { heading: 'Renewal', cell: ({ renewal_due }) => (renewal_due ? <UtcDay time={renewal_due} /> : '–') },
];

export function AccountTable({ rows }: { rows: ListedAccount[] }): ReactElement {
  return <DataTable label="Accounts" columns={COLUMNS} rows={rows} />;
}
