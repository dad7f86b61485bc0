import { Button } from '@chakra-ui/react';
import { ArchiveRestore } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { archivingApi } from '#client/archiving.ts';
import type { Group } from '#model/groups/groups.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { PreviewDialog } from '#shared/sending/preview-dialog.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { formatDateTime } from '#ui/data/dates.ts';
import { Notice } from '#ui/notice.tsx';
import { type BackLink, Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { GroupDetailsList } from './group-details.tsx';
import { MembersConcerned, NAMED_IN_PREVIEW } from './members-concerned.tsx';

function RestoreDialog({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const { call } = useCalls();
  const go = useGoWithFeedback();
  return (
    <PreviewDialog
      title={`Restore ${id}?`}
      query={archivingApi.usePreviewRestoreQuery({ id, ...NAMED_IN_PREVIEW })}
      effects={({ lists, service_accounts, has_admin }) => [
        'Its members get back what they held, and are told by mail. Memberships that have ended meanwhile stay ended.',
        'Revoked tokens and keys stay revoked, and cancelled requests stay cancelled.',
        lists.length > 0 && `Its mailing lists start again: ${lists.join(', ')}.`,
        service_accounts.length > 0 && `Its service accounts are unlocked: ${service_accounts.join(', ')}.`,
        !has_admin && 'It will have no active admin, so name one afterwards.',
      ]}
      confirmLabel="Restore Group"
      takesComment
      onConfirm={async (comment) => {
        await call(archivingApi.endpoints.restoreGroup, { id, comment });
        go(`/group-administration/${id}`, `The group ${id} has been restored.`);
      }}
      onClose={onClose}
    >
      {(preview) => <MembersConcerned preview={preview} change="gain" />}
    </PreviewDialog>
  );
}

/** Takes the place of each of an archived group's screens. */
export function ArchivedGroup({
  group,
  since,
  back,
}: {
  group: Group;
  since: string;
  back: BackLink;
}): ReactElement {
  const [isRestoring, setIsRestoring] = useState(false);
  const mayRestore = useSession().can('RESTORE_GROUP');
  const restore = mayRestore && (
    <Button onClick={() => setIsRestoring(true)}>
      <ArchiveRestore /> Restore
    </Button>
  );
  return (
    <Page title={group.name} back={back} actions={restore}>
      <Notice status="info">
        {`This group was archived on ${formatDateTime(since)}. It grants nothing, and no one can join it.`}
        {!mayRestore && ' A site admin can restore it.'}
      </Notice>
      <Panel title="Details">
        <GroupDetailsList id={group.id} group={group} withPermissionGroups />
      </Panel>
      {isRestoring && <RestoreDialog id={group.id} onClose={() => setIsRestoring(false)} />}
    </Page>
  );
}
