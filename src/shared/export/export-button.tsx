import { Button } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { useForm } from 'react-final-form';
import type * as v from 'valibot';
import { validate } from '#model/validate.ts';

interface ExportButtonProps<Filter> {
  schema: v.GenericSchema<unknown, Filter>;
  busy?: boolean;
  onExport: (filter: Filter) => void;
}

/** For a form of filters. It applies what is typed and exports that, so that the file, the fields and the table agree. */
export function ExportButton<Filter>({ schema, busy, onExport }: ExportButtonProps<Filter>): ReactElement {
  const form = useForm();
  const exportTyped = (): void => {
    const { values, initialValues } = form.getState();
    const [typed, applied] = [validate(schema, values), validate(schema, initialValues)];
    // Applying the same filters again would reset the screen, and the export's progress or failure with it.
    if (!typed.valid || JSON.stringify(typed) !== JSON.stringify(applied)) void form.submit();
    if (typed.valid) onExport(typed.value);
  };
  return (
    <Button variant="outline" loading={busy} loadingText="Exporting" onClick={exportTyped}>
      <Download /> Export CSV
    </Button>
  );
}
