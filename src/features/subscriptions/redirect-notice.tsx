import { Box } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router';
import type { Configuration } from '#model/configuration.ts';
import { findService } from '#model/services/services.ts';
import {
  isSubscribed,
  type ServiceTarget,
  serviceTarget,
  type Subscriptions,
} from '#model/services/subscriptions.ts';
import { signOnReturn } from '#model/sign-in/redirect.ts';
import { GroupsOffering } from '#shared/services/groups-offering.tsx';
import { useSite } from '#shared/site/site.ts';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';

/** A proxy's address shows which service it is. A single sign-on's does not, so the server names it. */
function targetIn(parameters: URLSearchParams, site: Configuration): ServiceTarget | undefined {
  const [redirect, service] = [parameters.get('redirect'), parameters.get('service')];
  const url = signOnReturn(redirect, window.location.origin, site);
  return url && service ? { service, url } : serviceTarget(redirect, window.location.origin, site);
}

/** Tells someone whom a service refused why it did and, once they have subscribed, links back to the service. */
export function RedirectNotice({ subscriptions }: { subscriptions: Subscriptions }): ReactElement | null {
  const site = useSite();
  const [parameters] = useSearchParams();
  const target = targetIn(parameters, site);
  const service = target && findService(site, target.service);
  if (!target || !service?.is_offered) return null;
  const { id, label, subscription } = service;
  if (isSubscribed(subscriptions, id)) {
    return (
      <Notice status="success" aria-live="polite">
        You are subscribed to {label}. <TextLink to={target.url}>Continue to {label}</TextLink>
      </Notice>
    );
  }
  return (
    <Notice status="warning" aria-live="polite">
      You were sent here because you are not subscribed to {label}.{' '}
      {subscription === 'open' ? (
        'Tick it below if you need it.'
      ) : (
        <Box mt="1">
          <GroupsOffering service={id} newTab />
        </Box>
      )}
    </Notice>
  );
}
