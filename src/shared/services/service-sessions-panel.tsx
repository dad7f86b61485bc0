import { Text } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { ownServicesApi } from '#client/own-services.ts';
import { serviceLabel } from '#model/services/services.ts';
import type { ServiceSession } from '#model/services/single-sign-on.ts';
import { RevocationPanel } from '#shared/credentials/revocation-panel.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSite } from '#shared/site/site.ts';
import type { Column } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';

const MOST_SHOWN = 100;

/** Nothing is shown until there has been a session, as many sites have no single sign-on. */
export function ServiceSessionsPanel({
  username,
  title,
}: {
  username: string;
  title: string;
}): ReactElement | null {
  const site = useSite();
  const { call } = useCalls();
  const query = ownServicesApi.useListServiceSessionsQuery(
    { username, max_results: MOST_SHOWN },
    { refetchOnFocus: true },
  );
  const [hasHadRows, setHasHadRows] = useState(false);
  if (!hasHadRows && query.data?.rows.length) setHasHadRows(true);
  if (!hasHadRows && !query.error) return null;

  const columns: Column<ServiceSession>[] = [
    {
      heading: 'Service',
      cell: ({ service, source }) => (
        <div>
          <Text fontWeight="medium">{serviceLabel(service, site)}</Text>
          <Text textStyle="xs" color="fg.muted">
            from {source}
          </Text>
        </div>
      ),
    },
    { heading: 'Began', cell: ({ created }) => <DateTime time={created} /> },
    { heading: 'Last used', cell: ({ last_used }) => <DateTime time={last_used} /> },
  ];
  return (
    <RevocationPanel
      title={title}
      description={query.data?.has_more_results && `The ${MOST_SHOWN} most recently used.`}
      query={query}
      columns={columns}
      wording={{
        verb: 'End',
        one: ({ service, source }) => `the ${serviceLabel(service, site)} session from ${source}`,
        none: 'No service is signed in to now.',
        effect: 'Its tokens stop working at once. Opening the service again starts a new session.',
      }}
      revoke={(id) => call(ownServicesApi.endpoints.endServiceSession, { username, id })}
    />
  );
}
