import { SimpleGrid, Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { subscriptionsApi } from '#client/subscriptions.ts';
import type { Failure } from '#model/failure.ts';
import { offeredServices, type ServiceEntry } from '#model/services/services.ts';
import { isSubscribed, type Subscriptions } from '#model/services/subscriptions.ts';
import { useControlFailures } from '#shared/sending/use-control-failures.ts';
import { useSite } from '#shared/site/site.ts';
import { Checkbox } from '#ui/forms/checkbox.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Surface } from '#ui/surface.tsx';
import { ServiceIcon } from './service-icon.tsx';

export function statusAndError({ code, message }: Failure): string {
  return code === undefined ? message : `${code} ${message}`;
}

interface SubscriptionCardsProps {
  username: string;
  subscriptions: Subscriptions;
  /** True while the subscriptions are read again. Until then, the last change is shown as if it were saved. */
  isRefreshing: boolean;
  readOnly?: boolean;
}

/** Each tick is sent at once. */
export function SubscriptionCards(props: SubscriptionCardsProps): ReactElement {
  const { username, subscriptions, isRefreshing, readOnly } = props;
  const services = offeredServices(useSite());
  const [setSubscription, outcome] = subscriptionsApi.useSetSubscriptionMutation();
  const { failure, watch } = useControlFailures(statusAndError);
  const unconfirmedChange =
    outcome.isLoading || (isRefreshing && !outcome.isError) ? outcome.originalArgs : undefined;

  const card = ({ id: service, label, description, icon, subscription }: ServiceEntry): ReactElement => {
    const needsGroup = subscription === 'group';
    const groups = subscriptions.nested_through[service];
    const checked =
      unconfirmedChange?.service === service
        ? unconfirmedChange.subscribed
        : isSubscribed(subscriptions, service);
    const hint = (
      <>
        {description}{' '}
        {(groups || needsGroup) && (
          <Text as="span" display="block" mt="1" color="fg" fontWeight="medium">
            {groups ? `Inherited from ${groups.join(', ')}` : 'Comes only with the membership of a group'}
          </Text>
        )}
      </>
    );
    return (
      <Surface
        key={service}
        display="flex"
        gap="2"
        p="4"
        borderColor={checked ? 'brand.focusRing' : undefined}
      >
        <Checkbox
          label={label}
          hint={hint}
          checked={checked}
          disabled={readOnly || needsGroup || groups !== undefined}
          onChange={(subscribed) => watch(label, setSubscription({ username, service, subscribed }))}
        />
        <ServiceIcon icon={icon} muted={!checked} small />
      </Surface>
    );
  };
  return (
    <Stack gap="4">
      <FailureNotice failure={failure} />
      <SimpleGrid templateColumns="repeat(auto-fill, minmax(min(15rem, 100%), 1fr))" gap="3">
        {services.map(card)}
      </SimpleGrid>
      {services.length === 0 && <Text color="fg.muted">This site offers no services.</Text>}
    </Stack>
  );
}
