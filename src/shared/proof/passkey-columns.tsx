import { Text } from '@chakra-ui/react';
import type { Passkey } from '#model/sign-in/passkeys.ts';
import type { Column } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';

export const PASSKEY_COLUMNS: Column<Passkey>[] = [
  {
    heading: 'Name',
    cell: ({ name, is_synced }) => (
      <div>
        <Text fontWeight="medium">{name}</Text>
        <Text textStyle="xs" color="fg.muted">
          {is_synced ? 'Syncs between devices' : 'On one device'}
        </Text>
      </div>
    ),
  },
  { heading: 'Added', cell: ({ created }) => <DateTime time={created} /> },
  { heading: 'Last used', cell: ({ last_used }) => (last_used ? <DateTime time={last_used} /> : 'Never') },
];
