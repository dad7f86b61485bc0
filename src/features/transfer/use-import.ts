import { fromPromise } from 'xstate';
import { transferApi } from '#client/transfer.ts';
import { csvImportMachine, type Upload } from '#machines/csv-import.ts';
import type { ImportReport } from '#model/transfer.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { type RunningFlow, useFlow } from '#shared/use-flow.ts';

export type ImportFlow = RunningFlow<typeof csvImportMachine>;

/** Reads bytes and not text, because the server decides how the file is decoded. */
function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '');
    reader.onerror = () => reject(new Error('The file could not be read. Please choose it again.'));
    reader.readAsDataURL(file);
  });
}

/** Runs the import machine against the real API. */
export function useImport(): ImportFlow {
  const { call } = useCalls();
  const { importRecords } = transferApi.endpoints;
  const check = ({ records, base64, choices }: Upload): Promise<ImportReport> =>
    call(importRecords, { records, file: base64, ...choices, dry_run: true });
  const machine = csvImportMachine.provide({
    actors: {
      checkFile: fromPromise(async ({ input: { records, file } }) => {
        const upload: Upload = { records, base64: await base64Of(file), choices: { columns: [] } };
        return { ...upload, name: file.name, report: await check(upload) };
      }),
      checkAgain: fromPromise(async ({ input }) => ({ ...input, report: await check(input) })),
      importFile: fromPromise(({ input: { records, base64, choices, invite } }) =>
        call(importRecords, { records, file: base64, ...choices, invite }),
      ),
    },
  });
  const [state, send] = useFlow(machine);
  return { state, send };
}
