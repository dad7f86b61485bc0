import { Button, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { erasureApi } from '#client/erasure.ts';
import type { Activity } from '#model/accounts/own-data.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FailureNotice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';
import { saveFile } from '#ui/save-file.ts';

const { downloadOwnData, downloadOwnActivity } = erasureApi.endpoints;

export function OwnDataPanel(): ReactElement {
  const { call } = useCalls();
  const { submit, busy, failure } = useSubmit<void>(async () => {
    const data = await call(downloadOwnData, undefined);
    const activity: Activity[] = [];
    for (let after: number | null = 0; after !== null;) {
      const part: { rows: Activity[]; next: number | null } = await call(downloadOwnActivity, { after });
      activity.push(...part.rows);
      after = part.next;
    }
    const file = JSON.stringify({ ...data, activity }, undefined, 2);
    saveFile(`${data.account.username}-${data.made.slice(0, 10)}.json`, [file], 'application/json');
  });
  return (
    <Panel
      title="Your data"
      description="One file with your profile, access, requests, credentials and activity. It holds no secrets."
    >
      <Stack gap="3" align="start">
        <FailureNotice failure={failure} />
        <Button variant="outline" size="sm" loading={busy} loadingText="Gathering" onClick={() => submit()}>
          <Download /> Download My Data
        </Button>
      </Stack>
    </Panel>
  );
}
