import { Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { ownServicesApi } from '#client/own-services.ts';
import type { DirectoryPassword } from '#model/services/directory-passwords.ts';
import { RevocationPanel } from '#shared/credentials/revocation-panel.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import type { Column } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';

const COLUMNS: Column<DirectoryPassword>[] = [
  { heading: 'Name', cell: ({ name }) => <Text fontWeight="medium">{name}</Text> },
  { heading: 'Made', cell: ({ created }) => <DateTime time={created} /> },
  { heading: 'Expires', cell: ({ expires }) => <DateTime time={expires} /> },
];

interface DirectoryPasswordsPanelProps {
  username: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** Beneath the list. */
  children?: ReactNode;
}

export function DirectoryPasswordsPanel({ username, ...panel }: DirectoryPasswordsPanelProps): ReactElement {
  const { call } = useCalls();
  return (
    <RevocationPanel
      {...panel}
      title="Directory passwords"
      query={ownServicesApi.useListDirectoryPasswordsQuery({ username })}
      columns={COLUMNS}
      wording={{
        verb: 'Revoke',
        one: ({ name }) => `the directory password ${name}`,
        none: 'This account has no live directory password.',
        effect: 'Whatever uses it can no longer sign in. This cannot be undone.',
      }}
      revoke={(id) => call(ownServicesApi.endpoints.revokeDirectoryPassword, { username, id })}
    />
  );
}
