import { Box, Button, Flex, Icon, Stack, Text } from '@chakra-ui/react';
import { ArrowUpRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { subscriptionsApi } from '#client/subscriptions.ts';
import type { ServiceEntry } from '#model/services/services.ts';
import { useFeedback } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { GroupsOffering } from '#shared/services/groups-offering.tsx';
import { ServiceIcon } from '#shared/services/service-icon.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { TextLink } from '#ui/links.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Surface } from '#ui/surface.tsx';

interface TileProps {
  service: ServiceEntry;
  isHeld?: boolean;
  children: ReactNode;
}

function Tile({ service: { label, description, icon, url }, isHeld, children }: TileProps): ReactElement {
  const opens = isHeld && url !== '';
  return (
    <Surface
      as="li"
      position="relative"
      display="flex"
      flexDirection="column"
      gap="3"
      p="4"
      textStyle="sm"
      transition="border-color 0.15s"
      _hover={opens ? { borderColor: 'brand.focusRing' } : undefined}
    >
      <Flex gap="3" align="center">
        <ServiceIcon icon={icon} muted={!isHeld} />
        <Box flex="1" minW="0" textStyle="md" fontWeight="semibold">
          {opens ? (
            // The link covers the whole tile.
            <TextLink
              to={url}
              standalone
              color="fg"
              fontWeight="semibold"
              _after={{ content: '""', position: 'absolute', inset: '0' }}
            >
              {label}
            </TextLink>
          ) : (
            label
          )}
        </Box>
        {opens && <Icon as={ArrowUpRight} size="md" color="fg.muted" aria-hidden />}
      </Flex>
      {description && <Text color="fg.muted">{description}</Text>}
      <Box mt="auto">{children}</Box>
    </Surface>
  );
}

export function HeldTile({ service }: { service: ServiceEntry }): ReactElement {
  return (
    <Tile service={service} isHeld>
      <Text textStyle="xs" color={service.url ? 'brand.fg' : 'fg.muted'} truncate>
        {service.url ? new URL(service.url).host : 'The portal does not know its address.'}
      </Text>
    </Tile>
  );
}

function SubscribeButton({ service: { id, label } }: { service: ServiceEntry }): ReactElement {
  const { username } = useSession();
  const { call } = useCalls();
  const tell = useFeedback();
  const { submit, busy, failure } = useSubmit(async (service: string) => {
    await call(subscriptionsApi.endpoints.setSubscription, { username, service, subscribed: true });
    tell(`You are subscribed to ${label}.`);
  });
  return (
    <Stack gap="3" align="start">
      <FailureNotice failure={failure} />
      <Button
        size="xs"
        variant="outline"
        aria-label={`Subscribe to ${label}`}
        loading={busy}
        onClick={() => submit(id)}
      >
        Subscribe
      </Button>
    </Stack>
  );
}

export function OtherTile({ service }: { service: ServiceEntry }): ReactElement {
  return (
    <Tile service={service}>
      {service.subscription === 'open' ? (
        <SubscribeButton service={service} />
      ) : (
        <GroupsOffering service={service.id} />
      )}
    </Tile>
  );
}
