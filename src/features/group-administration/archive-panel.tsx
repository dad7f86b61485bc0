import { Button, Text } from '@chakra-ui/react';
import { Archive } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { archivingApi } from '#client/archiving.ts';
import { counted } from '#model/counted.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { MembersConcerned, NAMED_IN_PREVIEW } from '#shared/groups/members-concerned.tsx';
import { PreviewDialog } from '#shared/sending/preview-dialog.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import { Panel } from '#ui/panel.tsx';

function ArchiveDialog({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const { call } = useCalls();
  const go = useGoWithFeedback();
  return (
    <PreviewDialog
      title={`Archive ${id}?`}
      query={archivingApi.usePreviewArchiveQuery({ id, ...NAMED_IN_PREVIEW })}
      effects={({ lists, service_accounts, requests }) => [
        'It stops granting anything at once. Its members are told by mail, and tokens that name it are revoked.',
        lists.length > 0 && `Its mailing lists stop: ${lists.join(', ')}.`,
        service_accounts.length > 0 && `Its service accounts are locked: ${service_accounts.join(', ')}.`,
        requests > 0 && `${counted(requests, 'open request')} will be cancelled.`,
        'Only a site admin can restore it, and its ID is never used again.',
      ]}
      confirmLabel="Archive Group"
      destructive
      takesComment
      onConfirm={async (comment) => {
        await call(archivingApi.endpoints.archiveGroup, { id, comment });
        go('/groups', `The group ${id} has been archived.`);
      }}
      onClose={onClose}
    >
      {(preview) => <MembersConcerned preview={preview} change="loss" />}
    </PreviewDialog>
  );
}

export function ArchivePanel({ groupId }: { groupId: string }): ReactElement {
  const [isArchiving, setIsArchiving] = useState(false);
  const archive = (
    <Button size="sm" variant="outline" colorPalette="red" onClick={() => setIsArchiving(true)}>
      <Archive /> Archive
    </Button>
  );
  return (
    <Panel title="End of the project" actions={archive}>
      <Text textStyle="sm" color="fg.muted">
        Archive the group when its work is over. You will see who loses what before anything changes.
      </Text>
      {isArchiving && <ArchiveDialog id={groupId} onClose={() => setIsArchiving(false)} />}
    </Panel>
  );
}
