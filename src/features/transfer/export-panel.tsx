import { Button, Flex, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { TRANSFER_KINDS } from '#model/transfer.ts';
import { useRecordExport } from '#shared/export/use-record-export.ts';
import { FailureNotice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';
import { KIND_WORDING } from './wording.ts';

export function ExportPanel(): ReactElement {
  const { submit, busy, failure } = useRecordExport();
  return (
    <Panel
      title="Export"
      description="An export can be imported as it is. It holds personal details, and no credentials."
    >
      <Stack gap="4">
        <Flex gap="2" wrap="wrap">
          {TRANSFER_KINDS.map((records) => (
            <Button key={records} variant="outline" disabled={busy} onClick={() => submit(records)}>
              <Download aria-hidden />
              {`Export ${KIND_WORDING[records].label}`}
            </Button>
          ))}
        </Flex>
        <FailureNotice failure={failure} />
      </Stack>
    </Panel>
  );
}
