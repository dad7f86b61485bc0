import { Badge, Text } from '@chakra-ui/react';
import { fromUnixTime } from 'date-fns';
import type { ReactElement } from 'react';
import { revocationApi } from '#client/revocation.ts';
import { type LiveToken, TOKEN_NAMES } from '#model/services/access-tokens.ts';
import type { SignIn } from '#model/sign-in/sign-ins.ts';
import { RevocationPanel } from '#shared/credentials/revocation-panel.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import type { Column } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';

const tokenTime = (seconds: number): ReactElement => <DateTime time={fromUnixTime(seconds).toISOString()} />;

const TOKEN_COLUMNS: Column<LiveToken>[] = [
  {
    heading: 'Name',
    cell: ({ description, kind, groups }) => (
      <div>
        <Text fontWeight="medium">{description}</Text>
        <Text textStyle="xs" color="fg.muted">
          {[TOKEN_NAMES[kind], ...groups].join(', ')}
        </Text>
      </div>
    ),
  },
  { heading: 'Issued', cell: ({ issued_at }) => tokenTime(issued_at) },
  { heading: 'Expires', cell: ({ expiry }) => tokenTime(expiry) },
  { heading: 'Last used', cell: ({ last_used_at }) => (last_used_at ? tokenTime(last_used_at) : 'Never') },
];

export function TokensPanel({ username }: { username: string }): ReactElement {
  const { call } = useCalls();
  return (
    <RevocationPanel
      title="Access tokens"
      query={revocationApi.useListAccountTokensQuery({ username })}
      columns={TOKEN_COLUMNS}
      wording={{
        verb: 'Revoke',
        one: ({ description }) => `the token ${description}`,
        all: `all access tokens of ${username}`,
        none: 'This account has no live access token.',
        effect: 'Builds and scripts lose this access for good. The owner gets a mail.',
      }}
      revoke={(id) => call(revocationApi.endpoints.revokeAccountToken, { username, id })}
    />
  );
}

const SIGN_IN_COLUMNS: Column<SignIn>[] = [
  {
    heading: 'From',
    cell: ({ source, is_current }) => (
      <div>
        <Text>{source}</Text>
        {is_current && <Badge rounded="full">This browser</Badge>}
      </div>
    ),
  },
  { heading: 'Began', cell: ({ created }) => <DateTime time={created} /> },
  { heading: 'Last active', cell: ({ last_seen }) => <DateTime time={last_seen} /> },
];

export function SignInsPanel({ username }: { username: string }): ReactElement {
  const { call } = useCalls();
  return (
    <RevocationPanel
      title="Sign-ins"
      query={revocationApi.useListAccountSignInsQuery({ username })}
      columns={SIGN_IN_COLUMNS}
      wording={{
        verb: 'End',
        one: ({ source }) => `the sign-in from ${source}`,
        all: `all sign-ins of ${username}`,
        none: 'This account is not signed in anywhere.',
        effect: 'Whoever has the credential can sign in again. To stop that, lock the account.',
      }}
      revoke={(id) => call(revocationApi.endpoints.endAccountSignIn, { username, id })}
    />
  );
}
