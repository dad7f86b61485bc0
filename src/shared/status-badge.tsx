import { Badge } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { AccountStatus } from '#model/accounts/account.ts';
import type { RequestStatus } from '#model/requests/requests.ts';
import type { Review } from '#model/reviews/reviews.ts';
import type { DeliveryState, Webhook } from '#model/webhooks/webhooks.ts';

type SyncState = 'healthy' | 'unhealthy' | 'waiting' | 'failed';

const LOOKS: Record<
  AccountStatus | 'erased' | RequestStatus | SyncState | Webhook['state'] | DeliveryState | Review['state'],
  { label: string; tone: string }
> = {
  active: { label: 'Active', tone: 'green' },
  locked: { label: 'Locked', tone: 'orange' },
  closed: { label: 'Closed', tone: 'gray' },
  erased: { label: 'Erased', tone: 'gray' },
  pending: { label: 'Pending', tone: 'blue' },
  incomplete: { label: 'Incomplete', tone: 'orange' },
  approved: { label: 'Approved', tone: 'green' },
  denied: { label: 'Denied', tone: 'red' },
  cancelled: { label: 'Cancelled', tone: 'gray' },
  healthy: { label: 'Healthy', tone: 'green' },
  unhealthy: { label: 'Not working', tone: 'red' },
  waiting: { label: 'Waiting', tone: 'blue' },
  failed: { label: 'Failed', tone: 'red' },
  delivered: { label: 'Delivered', tone: 'green' },
  failing: { label: 'Failing', tone: 'red' },
  blocked: { label: 'Blocked', tone: 'red' },
  paused: { label: 'Paused', tone: 'orange' },
  starting: { label: 'Starting', tone: 'orange' },
  open: { label: 'Open', tone: 'blue' },
  closing: { label: 'Closing', tone: 'orange' },
};

export function StatusBadge({ status }: { status: keyof typeof LOOKS }): ReactElement {
  const { label, tone } = LOOKS[status];
  return (
    <Badge colorPalette={tone} size="md" rounded="full">
      {label}
    </Badge>
  );
}
