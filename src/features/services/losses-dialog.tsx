import { Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { ServiceChange } from '#machines/service-edit.ts';
import { figure } from '#model/counted.ts';
import { endsOwnSubscriptions, removedLevels, type ServiceLosses } from '#model/services/service-rules.ts';
import type { AdministeredService } from '#model/services/single-sign-on.ts';
import { ScrollingList } from '#ui/data/scrolling-list.tsx';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { Notice } from '#ui/notice.tsx';

function effectsOf(before: AdministeredService, change: ServiceChange, { groups }: ServiceLosses): string[] {
  if (change.retire) {
    return [
      'Every subscription to it and every level in it ends. Bringing it back does not restore them.',
      ...(groups > 0 ? [`${groups === 1 ? '1 group stops' : `${groups} groups stop`} offering it.`] : []),
      ...(before.client ? ['Its single sign-on is turned off, and everyone is signed out of it.'] : []),
    ];
  }
  const removed = removedLevels(before, change.edit);
  const levelEffects = removed.map((level) => {
    const below = before.levels
      .slice(0, before.levels.indexOf(level))
      .findLast((each) => !removed.includes(each));
    const outcome = below ? `step down to ${below.label}` : 'are left with no level';
    return `The level ${level.label} goes. Its holders ${outcome}, and access tokens that carry it are revoked.`;
  });
  const closes = endsOwnSubscriptions(before, change.edit);
  return [
    ...levelEffects,
    ...(closes ? ["People's own subscriptions end. Those in a group that offers it keep it."] : []),
  ];
}

function WhoLoses({
  service,
  losses: { people, rows },
}: {
  service: AdministeredService;
  losses: ServiceLosses;
}): ReactElement {
  if (people === 0) return <Notice status="info">No one loses access now.</Notice>;
  return (
    <>
      <Notice status="warning">
        {people === 1 ? '1 person loses' : `${figure(people)} people lose`} access.
        {people > rows.length && ` These are the first ${rows.length}.`}
      </Notice>
      <ScrollingList
        label="Who loses what"
        items={rows.map(({ name, username, loses }) => ({
          title: `${name} (${username})`,
          detail: `Loses ${loses.map((lost) => (lost === service.id ? service.label : lost)).join(', ')}`,
        }))}
      />
    </>
  );
}

interface LossesDialogProps {
  before: AdministeredService;
  change: ServiceChange;
  losses: ServiceLosses;
  onConfirm: () => void;
  onClose: () => void;
}

export function LossesDialog({ before, change, losses, ...dialog }: LossesDialogProps): ReactElement {
  return (
    <ConfirmDialog
      title={change.retire ? `Retire ${before.label}?` : `Save these changes to ${before.label}?`}
      confirmLabel={change.retire ? 'Retire Service' : 'Save Changes'}
      destructive
      {...dialog}
    >
      <Stack gap="4">
        <Stack gap="2">
          {effectsOf(before, change, losses).map((effect) => (
            <Text key={effect}>{effect}</Text>
          ))}
        </Stack>
        <WhoLoses service={before} losses={losses} />
      </Stack>
    </ConfirmDialog>
  );
}
