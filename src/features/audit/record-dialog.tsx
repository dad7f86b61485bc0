import { Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { actionLabel, detailText, redactionSentence } from '#model/audit/audit-sentences.ts';
import type { AuditEntry } from '#model/audit/audit.ts';
import type { Redaction } from '#model/audit/events/erasure.ts';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { Dialog } from '#ui/dialog.tsx';
import { Notice } from '#ui/notice.tsx';

/** An announcement's signatures are for `gatehouse audit verify`. A reader wants the records' numbers. */
function shownDetails({ action, details }: AuditEntry): AuditEntry['details'] {
  if (action !== 'audit.redacted') return details;
  return { records: (details.records as Redaction[]).map(({ sequence }) => sequence) };
}

export function RecordDialog({ record, onClose }: { record: AuditEntry; onClose: () => void }): ReactElement {
  return (
    <Dialog title={`Record ${record.id}: ${actionLabel(record.action)}`} onClose={onClose}>
      <Stack gap="4">
        <Text>{record.sentence}</Text>
        {record.redactions.map((redaction) => (
          <Notice key={redaction.record} status="neutral">
            {redactionSentence(redaction)} Blanked: {redaction.fields.join(', ')}.
          </Notice>
        ))}
        <Details>
          <Detail label="When">{formatDateTime(record.time, true)}</Detail>
          <Detail label="From">{record.source}</Detail>
          {Object.entries(shownDetails(record)).map(([name, value]) => (
            <Detail key={name} label={actionLabel(name)}>
              {detailText(value)}
            </Detail>
          ))}
        </Details>
      </Stack>
    </Dialog>
  );
}
