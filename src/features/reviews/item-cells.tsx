import { Badge, Box, Text, type TextProps } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { groupName } from '#model/groups/group-names.ts';
import type { Item, Present, Suggestion } from '#model/reviews/items.ts';
import { AccountLink } from '#shared/accounts/account-link.tsx';
import { GrantText } from '#shared/audit/grant-text.tsx';
import { EndDate } from '#shared/groups/end-date.tsx';
import { UtcDay } from '#ui/data/date-time.tsx';
import { heldText } from './review-wording.ts';

export function Note(props: TextProps): ReactElement {
  return <Text textStyle="xs" color="fg.muted" {...props} />;
}

export function Person({ item }: { item: Item }): ReactElement {
  return (
    <Box minW="0">
      <Text fontWeight="medium">
        <AccountLink username={item.username} />
      </Text>
      <Note>{item.name}</Note>
    </Box>
  );
}

export function Holds({ item }: { item: Item }): ReactElement {
  const { held, present, is_changed, username } = item;
  const { names, ends_on } = present ?? held;
  const isAdmin = present?.names.includes(groupName(item.user_group ?? '', 'admin'));
  return (
    <Box minW="0">
      <Text>{heldText(item, names)}</Text>
      <EndDate day={ends_on ?? undefined} isAdmin={isAdmin} />
      {present?.granted.since && (
        <Note>
          <GrantText grant={present.granted} username={username} /> on <UtcDay time={present.granted.since} />
        </Note>
      )}
      {is_changed && (
        <Note mt="1">
          <Badge colorPalette="orange" rounded="full">
            Changed
          </Badge>{' '}
          {item.decision ? 'When it was kept' : 'At the start'}: {heldText(item, held.names)}
          {held.ends_on !== ends_on && `, ${held.ends_on ? `until ${held.ends_on}` : 'with no end date'}`}
        </Note>
      )}
    </Box>
  );
}

export function LastSeen({ item, present }: { item: Item; present: Present }): ReactElement {
  const { last_sign_in, last_use, unseen_services } = present;
  return (
    <Box minW="0">
      {!item.is_service_account && (
        <Text>
          {last_sign_in ? (
            <>
              Signed in <UtcDay time={last_sign_in} />
            </>
          ) : (
            'Never signed in'
          )}
        </Text>
      )}
      {last_use && (
        <Text>
          Used <UtcDay time={last_use} />
        </Text>
      )}
      {!last_use && (
        <Note>
          {unseen_services.length > 0 ? `Use of ${unseen_services.join(', ')} is not known` : 'No use seen'}
        </Note>
      )}
    </Box>
  );
}

const SUGGESTIONS: Record<Suggestion['action'], { label: string; tone: string }> = {
  keep: { label: 'Keep', tone: 'green' },
  check: { label: 'Look closer', tone: 'orange' },
  remove: { label: 'Remove', tone: 'red' },
};

export function Suggested({ suggestion: { action, text } }: { suggestion: Suggestion }): ReactElement {
  return (
    <Box minW="0">
      <Badge colorPalette={SUGGESTIONS[action].tone} rounded="full">
        {SUGGESTIONS[action].label}
      </Badge>
      <Note mt="0.5">{text}</Note>
    </Box>
  );
}
