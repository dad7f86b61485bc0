import { auditApi } from '#client/audit.ts';
import type { AuditFilter } from '#model/audit.ts';
import { dayOf } from '#model/days.ts';
import { useSubmit } from '#shared/submission.ts';
import { useCalls } from '#shared/use-calls.ts';

/** The browser reads the address after the click has returned. */
const KEEP_FILE_MS = 60_000;

/** Gathers the parts and saves them as one file. If one fails, nothing is saved. */
export function useAuditExport(): ReturnType<typeof useSubmit<AuditFilter>> {
  const { call } = useCalls();
  return useSubmit(async (filter: AuditFilter) => {
    const parts: Blob[] = [];
    let after: number | undefined;
    do {
      const { csv, next } = await call(auditApi.endpoints.exportAuditLog, { ...filter, after });
      parts.push(new Blob([csv]));
      after = next ?? undefined;
    } while (after !== undefined);

    const href = URL.createObjectURL(new Blob(parts, { type: 'text/csv' }));
    Object.assign(document.createElement('a'), { href, download: `audit-${dayOf(new Date())}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  });
}
