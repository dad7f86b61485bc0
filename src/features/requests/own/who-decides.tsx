import { Badge, Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { Waiting } from '#model/requests/requests.ts';
import { ContactLink } from '#shared/site/contact-link.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { Panel } from '#ui/panel.tsx';

export function WhoDecides({ waiting }: { waiting: Waiting }): ReactElement {
  const { decided_by, deciders, has_more_deciders, lapses } = waiting;
  return (
    <Panel title="Who can decide">
      <Stack gap="3" textStyle="sm">
        {decided_by === 'group' ? (
          <Text color="fg.muted">It is with the group's admins.</Text>
        ) : (
          <Text color="fg.muted">
            It is with the site's staff, whom you can reach at <ContactLink />.
          </Text>
        )}
        {deciders.length > 0 && (
          <Stack as="ul" gap="1.5" aria-label="Who can decide">
            {deciders.map(({ name, is_stand_in }, position) => (
              <Text as="li" key={position} fontWeight="medium" overflowWrap="anywhere">
                {name}{' '}
                {is_stand_in && (
                  <Badge colorPalette="gray" rounded="full">
                    Stand-in
                  </Badge>
                )}
              </Text>
            ))}
            {has_more_deciders && <li>and others</li>}
          </Stack>
        )}
        {lapses && <Text color="fg.muted">If it is still open on {formatDateTime(lapses)}, it lapses.</Text>}
      </Stack>
    </Panel>
  );
}
