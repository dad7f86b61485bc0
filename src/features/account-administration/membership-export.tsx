import { Button, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { useRecordExport } from '#shared/export/use-record-export.ts';
import { FailureNotice } from '#ui/notice.tsx';

/** Auditors have no Import and Export page, so the site's memberships are offered here. */
export function MembershipExport(): ReactElement {
  const { submit, busy, failure } = useRecordExport();
  return (
    <Stack gap="2" align="end">
      <Button
        variant="outline"
        size="sm"
        loading={busy}
        loadingText="Exporting"
        onClick={() => submit('memberships')}
      >
        <Download /> Export All Memberships
      </Button>
      <FailureNotice failure={failure} />
    </Stack>
  );
}
