import { Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { Security } from '#model/sign-in/factors.ts';
import { DataTable } from '#ui/data/data-table.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { PASSKEY_COLUMNS } from './passkey-columns.tsx';

function stateOf({ second_factor, is_required }: Security): string {
  if (second_factor === 'unavailable') return 'Part of its method';
  if (second_factor === 'on') return 'On';
  return is_required ? 'Required, and not set up yet' : 'Off';
}

/** What staff see of someone's passkeys and second factor. */
export function FactorSummary({ security }: { security: Security }): ReactElement {
  const { passkeys, second_factor, app_created, recovery_codes_left } = security;
  return (
    <Stack gap="4">
      <Details>
        <Detail label="Second factor">{stateOf(security)}</Detail>
        {app_created && <Detail label="Authenticator app">Set up on {formatDateTime(app_created)}</Detail>}
        {second_factor === 'on' && <Detail label="Recovery codes">{recovery_codes_left} left</Detail>}
        {passkeys.length === 0 && <Detail label="Passkeys">None</Detail>}
      </Details>
      {passkeys.length > 0 && <DataTable label="Passkeys" columns={PASSKEY_COLUMNS} rows={passkeys} />}
    </Stack>
  );
}
