import { Badge } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { AccountStatus } from '#model/account.ts';
import type { RequestStatus } from '#model/requests.ts';

const LOOKS: Record<AccountStatus | RequestStatus, { label: string; tone: string }> = {
  active: { label: 'Active', tone: 'green' },
  locked: { label: 'Locked', tone: 'orange' },
  closed: { label: 'Closed', tone: 'gray' },
  pending: { label: 'Pending', tone: 'blue' },
  incomplete: { label: 'Incomplete', tone: 'orange' },
  approved: { label: 'Approved', tone: 'green' },
  denied: { label: 'Denied', tone: 'red' },
  cancelled: { label: 'Cancelled', tone: 'gray' },
};

export function StatusBadge({ status }: { status: keyof typeof LOOKS }): ReactElement {
  const { label, tone } = LOOKS[status];
  return (
    <Badge colorPalette={tone} size="md" rounded="full">
      {label}
    </Badge>
  );
}
