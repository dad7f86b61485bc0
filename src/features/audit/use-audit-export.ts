import { auditApi } from '#client/audit.ts';
import type { AuditFilter } from '#model/audit/audit.ts';
import { saveCsv } from '#shared/export/save-csv.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';

export function useAuditExport(): ReturnType<typeof useSubmit<AuditFilter>> {
  const { call } = useCalls();
  return useSubmit((filter: AuditFilter) =>
    saveCsv<number>('audit', (after) => call(auditApi.endpoints.exportAuditLog, { ...filter, after })),
  );
}
