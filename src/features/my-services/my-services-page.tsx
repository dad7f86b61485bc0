import { Box, Heading, SimpleGrid } from '@chakra-ui/react';
import { LayoutGrid } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { subscriptionsApi } from '#client/subscriptions.ts';
import { offeredServices } from '#model/services/services.ts';
import { isSubscribed, type Subscriptions } from '#model/services/subscriptions.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { ServiceSessionsPanel } from '#shared/services/service-sessions-panel.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { Empty } from '#ui/empty.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';
import { HeldTile, OtherTile } from './service-tiles.tsx';

function Tiles({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <SimpleGrid
      as="ul"
      aria-label={label}
      templateColumns="repeat(auto-fill, minmax(min(17rem, 100%), 1fr))"
      gap="4"
    >
      {children}
    </SimpleGrid>
  );
}

function MyServices({
  username,
  subscriptions,
}: {
  username: string;
  subscriptions: Subscriptions;
}): ReactElement {
  const services = offeredServices(useSite());
  // Those that can be opened from here come first.
  const held = services
    .filter(({ id }) => isSubscribed(subscriptions, id))
    .toSorted((left, right) => Number(!left.url) - Number(!right.url));
  const others = services.filter((service) => !held.includes(service));
  return (
    <>
      {held.length > 0 ? (
        <Tiles label="Your services">
          {held.map((service) => (
            <HeldTile key={service.id} service={service} />
          ))}
        </Tiles>
      ) : (
        <Empty icon={LayoutGrid} title="You have no service yet.">
          {others.length > 0 && 'Subscribe to one below, or join a group that offers it.'}
        </Empty>
      )}
      <ServiceSessionsPanel username={username} title="Where you are signed in" />
      {others.length > 0 && (
        <Box as="section" mt="2">
          <Heading as="h2" size="lg" mb="3">
            More services
          </Heading>
          <Tiles label="More services">
            {others.map((service) => (
              <OtherTile key={service.id} service={service} />
            ))}
          </Tiles>
        </Box>
      )}
    </>
  );
}

export function MyServicesPage(): ReactElement {
  const { username } = useSession();
  const query = subscriptionsApi.useGetSubscriptionsQuery({ username });
  return (
    <Page
      title="My Services"
      description="The services that your account opens, and how to get the others."
      actions={
        <ButtonLink to="/subscriptions" size="sm" variant="outline">
          Manage Subscriptions
        </ButtonLink>
      }
    >
      <Loaded query={query}>
        {(subscriptions) => <MyServices username={username} subscriptions={subscriptions} />}
      </Loaded>
    </Page>
  );
}
