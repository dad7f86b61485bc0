import { Badge, Button, Flex, Grid, Stack, Text } from '@chakra-ui/react';
import { ListFilter, ScrollText } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import * as v from 'valibot';
import { auditApi } from '#client/audit.ts';
import { actionLabel } from '#model/audit/audit-sentences.ts';
import { type AuditEntry, auditFilterSchema, rangeProblem } from '#model/audit/audit.ts';
import { AUDIT_ACTIONS } from '#model/audit/events.ts';
import { acrossFields } from '#model/validate.ts';
import { ExportButton } from '#shared/export/export-button.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useFilters } from '#shared/reading/use-filters.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { Empty } from '#ui/empty.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { Form, SubmitButton } from '#ui/forms/form.tsx';
import { SelectField } from '#ui/forms/select-field.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { RecordDialog } from './record-dialog.tsx';
import { useAuditExport } from './use-audit-export.ts';

const filterSchema = v.pipe(
  auditFilterSchema,
  acrossFields((filter) => ({ to: rangeProblem(filter) })),
);
const ACTIONS = [
  { value: '', label: 'Any' },
  ...AUDIT_ACTIONS.map((value) => ({ value, label: actionLabel(value) })),
];

function RecordTable({ rows }: { rows: AuditEntry[] }): ReactElement {
  const [opened, setOpened] = useState<AuditEntry>();
  const columns: Column<AuditEntry>[] = [
    { heading: 'When', cell: ({ time }) => <DateTime time={time} exact /> },
    {
      heading: 'What',
      cell: ({ sentence, redactions }) => (
        <>
          {sentence}
          {redactions.length > 0 && (
            <Badge ms="2" rounded="full" colorPalette="gray">
              Redacted
            </Badge>
          )}
        </>
      ),
    },
    { heading: 'From', cell: ({ source }) => <Text xl={{ whiteSpace: 'nowrap' }}>{source}</Text> },
    {
      heading: 'Record',
      isAction: true,
      cell: (record) => (
        <Button
          size="xs"
          variant="outline"
          aria-label={`Record #${record.id}`}
          onClick={() => setOpened(record)}
        >
          #{record.id}
        </Button>
      ),
    },
  ];
  return (
    <>
      <DataTable label="Audit records" columns={columns} rows={rows} />
      {opened && <RecordDialog record={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function AuditRecords(): ReactElement {
  const paging = usePaging();
  const [filter, setFilter] = useFilters(filterSchema);
  const { start_index, max_results } = paging.query;
  const query = auditApi.useSearchAuditLogQuery({ ...filter, start_index, max_results });
  const download = useAuditExport();
  const empty = (
    <Empty icon={ScrollText} title="No records match.">
      Try fewer filters, or more days.
    </Empty>
  );
  return (
    <Stack gap="5">
      <Form schema={filterSchema} initialValues={filter} followsInitialValues onSubmit={setFilter}>
        <Grid templateColumns="repeat(auto-fit, minmax(min(9.5rem, 100%), 1fr))" gap="3" alignItems="start">
          <TextField name="person" label="Username" unmarked autoComplete="off" {...VERBATIM} />
          <TextField name="group" label="Group" unmarked autoComplete="off" {...VERBATIM} />
          <SelectField name="action" label="Action" choices={ACTIONS} unmarked />
          <TextField name="from" type="date" label="First day" unmarked />
          <TextField name="to" type="date" label="Last day" unmarked />
        </Grid>
        <Flex gap="2" wrap="wrap">
          <SubmitButton>
            <ListFilter /> Filter
          </SubmitButton>
          <ExportButton schema={filterSchema} busy={download.busy} onExport={download.submit} />
        </Flex>
      </Form>
      <FailureNotice failure={download.failure} />
      <PagedList query={query} paging={paging} empty={empty}>
        {(rows) => <RecordTable rows={rows} />}
      </PagedList>
    </Stack>
  );
}
