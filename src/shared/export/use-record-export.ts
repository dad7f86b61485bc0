import { transferApi } from '#client/transfer.ts';
import type { TransferKind } from '#model/transfer.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { saveCsv } from './save-csv.ts';

/** Saves all of the site's records of one kind, in the form that an import takes. */
export function useRecordExport(): ReturnType<typeof useSubmit<TransferKind>> {
  const { call } = useCalls();
  return useSubmit((records: TransferKind) =>
    saveCsv<string>(records, async (after) => {
      const { csv, next } = await call(transferApi.endpoints.exportRecords, { records, after });
      // The byte-order mark tells Excel that the file is UTF-8.
      return { csv: after ? csv : `\uFEFF${csv}`, next };
    }),
  );
}
