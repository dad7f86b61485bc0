import type { ReactElement } from 'react';
import * as v from 'valibot';
import { transferApi } from '#client/transfer.ts';
import {
  IMPORT_TOO_LARGE,
  type ImportReport,
  LARGEST_IMPORT_BYTES,
  TRANSFER_KINDS,
  type TransferKind,
} from '#model/transfer.ts';
import { useSubmit } from '#shared/submission.ts';
import { useCalls } from '#shared/use-calls.ts';
import { RadioField } from '#ui/choice-fields.tsx';
import { FileField } from '#ui/file-field.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/form.tsx';
import { Panel } from '#ui/panel.tsx';
import { KIND_WORDING } from './wording.ts';

export interface CheckedImport {
  name: string;
  records: TransferKind;
  /** In base 64. These very bytes are imported, whatever happens to the file on disk. */
  file: string;
  report: ImportReport;
}

const schema = v.object({
  records: v.picklist(TRANSFER_KINDS),
  file: v.pipe(
    v.nullish(v.unknown(), ''),
    v.file('Please choose a file'),
    v.maxSize(LARGEST_IMPORT_BYTES, IMPORT_TOO_LARGE),
  ),
});

const CHOICES = TRANSFER_KINDS.map((value) => ({
  value,
  label: `${KIND_WORDING[value].label} (needs ${KIND_WORDING[value].columns})`,
}));

/** As bytes, because it is the server that works out the encoding. */
function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '');
    reader.onerror = () => reject(new Error('The file could not be read. Please choose it again.'));
    reader.readAsDataURL(file);
  });
}

export function ImportForm({ onChecked }: { onChecked: (checked: CheckedImport) => void }): ReactElement {
  const { call } = useCalls();
  const { submit, ...submission } = useSubmit(
    async ({ records, file: chosen }: v.InferOutput<typeof schema>) => {
      const file = await base64Of(chosen);
      const report = await call(transferApi.endpoints.importRecords, { records, file, dry_run: true });
      onChecked({ name: chosen.name, records, file, report });
    },
  );
  return (
    <Panel
      title="Import"
      description="Import accounts first, then groups, then memberships. An import only adds."
    >
      <Form schema={schema} initialValues={{ records: 'accounts' }} onSubmit={submit} {...submission}>
        <RadioField name="records" label="The file holds" choices={CHOICES} />
        <FileField
          name="file"
          label="CSV File"
          accept=".csv,.tsv,.txt"
          hint="You see a preview before anything is written."
        />
        <FormFailure />
        <SubmitButton alignSelf="start">Check File</SubmitButton>
      </Form>
    </Panel>
  );
}
