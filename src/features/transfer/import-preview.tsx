import { Button, Flex, Progress } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { transferApi } from '#client/transfer.ts';
import { canSkipProblems, type CheckedFile, isImportable } from '#machines/csv-import.ts';
import { counted, figure } from '#model/counted.ts';
import { describeTally, type ImportReport, summarise } from '#model/transfer.ts';
import { CheckboxField } from '#ui/forms/checkbox.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/forms/form.tsx';
import { Panel } from '#ui/panel.tsx';
import { FocusedNotice } from './focused-notice.tsx';
import { FirstRows, Notes, RemarkTable } from './report-tables.tsx';
import type { ImportFlow } from './use-import.ts';
import { KIND_WORDING } from './wording.ts';

const POLL_MS = 500;
const schema = v.object({ invite: v.optional(v.boolean(), false) });

function ImportProgress(): ReactElement {
  const progress = transferApi.useGetImportProgressQuery(undefined, { pollingInterval: POLL_MS }).data
    ?.progress;
  const label = progress
    ? `${figure(progress.done)} of ${counted(progress.total, 'row')} written`
    : 'Importing…';
  return (
    <Progress.Root value={progress ? progress.done : null} max={progress?.total}>
      <Progress.Label mb="2">{label}</Progress.Label>
      <Progress.Track aria-label="Import progress">
        <Progress.Range />
      </Progress.Track>
    </Progress.Root>
  );
}

function Summary({ report, isDone }: { report: ImportReport; isDone: boolean }): ReactElement {
  return (
    <FocusedNotice status={report.problems.total > 0 ? 'error' : isDone ? 'success' : 'info'}>
      <p>{summarise(report, !isDone)}</p>
      {isImportable(report) && <p>{`${isDone ? 'Added' : 'To add'}: ${describeTally(report)}.`}</p>}
    </FocusedNotice>
  );
}

export function ImportPreview({ state, send, checked }: ImportFlow & { checked: CheckedFile }): ReactElement {
  const { name, records, report } = checked;
  const { failure } = state.context;
  const busy = state.hasTag('busy');
  const isDone = state.matches('finished');
  const canImport = !isDone && isImportable(report);
  return (
    <Panel title="Import" description={`${KIND_WORDING[records].label} from ${name}`}>
      <Form
        schema={schema}
        busy={busy}
        failure={failure}
        onSubmit={({ invite }) => send({ type: 'import', invite })}
      >
        {!busy && !failure && <Summary key={String(isDone)} report={report} isDone={isDone} />}
        <RemarkTable title="Problems" remarks={report.problems} />
        {canImport && <FirstRows preview={report.preview} />}
        <RemarkTable title="Left out" remarks={report.left_out} />
        <Notes notes={report.notes} />
        {canImport && records === 'accounts' && (
          <CheckboxField
            name="invite"
            label="Mail each new account an invitation"
            hint="Without one, people enrol themselves from the sign-in page."
          />
        )}
        {state.matches({ preview: 'importing' }) && <ImportProgress />}
        <FormFailure>It is safe to import the file again.</FormFailure>
        <Flex gap="2" wrap="wrap">
          {canImport && <SubmitButton>{`Import ${counted(report.to_add, 'Row')}`}</SubmitButton>}
          {!isDone && canSkipProblems(checked) && (
            <Button variant="outline" loading={busy} onClick={() => send({ type: 'skipProblems' })}>
              Leave Out Rows with Problems
            </Button>
          )}
          {!isDone && (
            <Button variant="outline" disabled={busy} onClick={() => send({ type: 'changeColumns' })}>
              Match Columns
            </Button>
          )}
          <Button variant="outline" disabled={busy} onClick={() => send({ type: 'chooseAnother' })}>
            Choose Another File
          </Button>
        </Flex>
      </Form>
    </Panel>
  );
}
