import { type ReactElement, useState } from 'react';
import { Page } from '#ui/page.tsx';
import { ExportPanel } from './export-panel.tsx';
import { type CheckedImport, ImportForm } from './import-form.tsx';
import { ImportPreview } from './import-preview.tsx';

export function TransferPage(): ReactElement {
  const [checked, setChecked] = useState<CheckedImport>();
  return (
    <Page
      title="Import and Export"
      description="Bring accounts, groups and memberships in or out as CSV."
      narrow
    >
      {checked ? (
        <ImportPreview checked={checked} onClose={() => setChecked(undefined)} />
      ) : (
        <ImportForm onChecked={setChecked} />
      )}
      <ExportPanel />
    </Page>
  );
}
