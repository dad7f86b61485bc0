import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { RotateCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { syncApi } from '#client/sync.ts';
import type { IntegrationStatus } from '#model/services/sync.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmission } from '#shared/sending/submission.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { Detail, Details } from '#ui/data/details.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';

export function IntegrationPanel({
  id,
  label,
  waiting,
  failed,
  last_error,
}: IntegrationStatus): ReactElement {
  const health = syncApi.useGetIntegrationHealthQuery({ id });
  const [retry, retrying] = syncApi.useRetryIntegrationMutation();
  const { busy, failure } = useSubmission(retrying);
  const mayRetry = useSession().can('RETRY_JOBS') && last_error !== null;
  return (
    <Panel
      title={label}
      actions={health.data && <StatusBadge status={health.data.healthy ? 'healthy' : 'unhealthy'} />}
    >
      <Stack gap="4">
        <Loaded query={health}>{({ detail }) => <Text textStyle="sm">{detail}</Text>}</Loaded>
        <Details>
          <Detail label="Jobs" wide>{`${waiting} waiting, ${failed} failed`}</Detail>
          {last_error !== null && (
            <Detail label="Last error" wide>
              {last_error}
            </Detail>
          )}
        </Details>
        <FailureNotice failure={failure} />
        {mayRetry && (
          <Flex>
            <Button
              size="sm"
              variant="outline"
              loading={busy}
              loadingText="Retry now"
              onClick={() => void retry({ id })}
            >
              <RotateCw /> Retry now
            </Button>
          </Flex>
        )}
      </Stack>
    </Panel>
  );
}
