import { Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { fullName } from '#model/accounts/person-fields.ts';
import type { ApplicantBackground } from '#model/requests/queues.ts';
import { requestPath } from '#model/requests/request-kinds.ts';
import { AccountLink } from '#shared/accounts/account-link.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { TextLink } from '#ui/links.tsx';
import { Panel } from '#ui/panel.tsx';

export function BackgroundPanels({ denials, similar }: ApplicantBackground): ReactElement {
  return (
    <>
      {denials.length > 0 && (
        <Panel title="Earlier denials" description="With the same address, username or name.">
          <Stack as="ul" gap="3" textStyle="sm">
            {denials.map(({ id, username, email, denied, adjudicator, comment }) => (
              <li key={id}>
                <TextLink to={requestPath({ kind: 'new', id, group_id: null })} standalone>
                  {username} ({email || 'erased'})
                </TextLink>
                <Text color="fg.muted">
                  Denied by {adjudicator} on {formatDateTime(denied)}
                </Text>
                {comment && <Text whiteSpace="pre-line">{comment}</Text>}
              </li>
            ))}
          </Stack>
        </Panel>
      )}
      {similar.length > 0 && (
        <Panel title="Similar accounts">
          <Stack as="ul" gap="3" textStyle="sm">
            {similar.map((account) => (
              <li key={account.id}>
                <AccountLink username={account.username} /> <StatusBadge status={account.status} />
                <Text>
                  {account.is_erased
                    ? 'Its details have been erased.'
                    : `${fullName(account)}, ${account.email}`}
                </Text>
                <Text color="fg.muted">{account.likeness}</Text>
              </li>
            ))}
          </Stack>
        </Panel>
      )}
    </>
  );
}
