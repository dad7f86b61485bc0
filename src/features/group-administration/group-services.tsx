import { Flex } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { archivingApi } from '#client/archiving.ts';
import { counted } from '#model/counted.ts';
import type { Group } from '#model/groups/groups.ts';
import { type Service, serviceLabel } from '#model/services/services.ts';
import { useFeedback } from '#shared/feedback.ts';
import { MembersConcerned, NAMED_IN_PREVIEW } from '#shared/groups/members-concerned.tsx';
import { PreviewDialog } from '#shared/sending/preview-dialog.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSite } from '#shared/site/site.ts';
import { Section } from '#ui/section.tsx';
import { Surface } from '#ui/surface.tsx';
import { RemovableItem } from './removable-item.tsx';

function RemovalDialog({
  id,
  service,
  onClose,
}: {
  id: string;
  service: Service;
  onClose: () => void;
}): ReactElement {
  const label = serviceLabel(service, useSite());
  const { call } = useCalls();
  const show = useFeedback();
  return (
    <PreviewDialog
      title={`Take ${label} off ${id}?`}
      query={archivingApi.usePreviewServiceRemovalQuery({ id, service, ...NAMED_IN_PREVIEW })}
      effects={({ requests }) => [
        `Members lose their levels in ${label} at once, and the service too unless they have it in another way. They are told by mail.`,
        'Tokens that name one of those levels are revoked.',
        requests > 0 && `${counted(requests, 'open request')} for a level will be cancelled.`,
        'Adding the service again does not bring the levels back.',
      ]}
      confirmLabel="Remove Service"
      destructive
      onConfirm={async () => {
        await call(archivingApi.endpoints.removeGroupService, { id, service });
        onClose();
        show(`${label} has been taken off ${id}.`);
      }}
      onClose={onClose}
    >
      {(preview) => <MembersConcerned preview={preview} change="loss" />}
    </PreviewDialog>
  );
}

export function GroupServices({ group: { id, services } }: { group: Group }): ReactElement {
  const site = useSite();
  const [toRemove, setToRemove] = useState<Service>();
  return (
    <>
      {services.length > 0 && (
        <Section title="Services Offered">
          <Surface p={{ base: '4', md: '6' }} textStyle="sm">
            <Flex gap="2" wrap="wrap">
              {services.map((service) => (
                <RemovableItem
                  key={service}
                  name={serviceLabel(service, site)}
                  verb="Remove"
                  onRemove={() => setToRemove(service)}
                />
              ))}
            </Flex>
          </Surface>
        </Section>
      )}
      {toRemove && <RemovalDialog id={id} service={toRemove} onClose={() => setToRemove(undefined)} />}
    </>
  );
}
