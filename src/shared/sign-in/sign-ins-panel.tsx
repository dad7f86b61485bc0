import { Badge, Button, Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { signInsApi } from '#client/sign-ins.ts';
import type { SignIn, SignIns } from '#model/sign-in/sign-ins.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { FailureNotice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';

function PreviousSignIn({ previous, refused_since: refused }: SignIns): ReactElement {
  return (
    <Text textStyle="sm">
      {previous
        ? `Your previous sign-in was on ${formatDateTime(previous.time)}, from ${previous.source}.`
        : 'This is your first sign-in.'}{' '}
      {refused > 0 && (
        <Text as="strong" color="orange.fg">
          {refused === 1 ? '1 attempt has' : `${refused} attempts have`} been refused{previous && ' since'}.
        </Text>
      )}
    </Text>
  );
}

export function SignInsPanel(): ReactElement {
  const query = signInsApi.useListSignInsQuery();
  const [end, mutation] = signInsApi.useEndOwnSignInMutation();
  const { busy, failure } = useSubmission(mutation);
  const endButton = (id: string, text: string, label = text): ReactElement => (
    <Button
      size="xs"
      variant="outline"
      colorPalette="red"
      aria-label={label}
      disabled={busy}
      onClick={() => void end({ id })}
    >
      {text}
    </Button>
  );
  const columns: Column<SignIn>[] = [
    { heading: 'From', cell: ({ source }) => source },
    { heading: 'Began', cell: ({ created }) => <DateTime time={created} /> },
    { heading: 'Last active', cell: ({ last_seen }) => <DateTime time={last_seen} /> },
    {
      heading: 'End',
      isAction: true,
      cell: ({ id, source, is_current }) =>
        is_current ? (
          <Badge size="md" rounded="full">
            This browser
          </Badge>
        ) : (
          endButton(id, 'End', `End the sign-in from ${source}`)
        ),
    },
  ];
  return (
    <Panel
      title="Sign-ins"
      actions={(query.data?.rows.length ?? 0) > 2 && endButton('others', 'End All Others')}
    >
      <Loaded query={query}>
        {(signIns) => (
          <Stack gap="4">
            <PreviousSignIn {...signIns} />
            <FailureNotice failure={failure} />
            <DataTable label="Sign-ins" columns={columns} rows={signIns.rows} />
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}
