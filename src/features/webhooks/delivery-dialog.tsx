import { Button, Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { webhooksApi } from '#client/webhooks.ts';
import { useFeedback } from '#shared/feedback.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { JsonBox } from '#ui/data/json-box.tsx';
import { Dialog } from '#ui/dialog.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { lastAnswerOf } from './webhook-wording.ts';

export function DeliveryDialog({
  onClose,
  ...which
}: {
  id: string;
  delivery: number;
  onClose: () => void;
}): ReactElement {
  const query = webhooksApi.useGetDeliveryQuery(which);
  const { call } = useCalls();
  const tell = useFeedback();
  const { submit, busy, failure } = useSubmit<void>(async () => {
    await call(webhooksApi.endpoints.redeliver, which);
    onClose();
    tell(`Delivery ${which.delivery} has been queued again.`);
  });
  const buttons = (
    <>
      {useSession().can('MANAGE_WEBHOOKS') && (
        <Button variant="outline" loading={busy} onClick={() => submit()}>
          Redeliver
        </Button>
      )}
      <Button onClick={onClose}>Close</Button>
    </>
  );
  return (
    <Dialog title={`Delivery ${which.delivery}`} buttons={buttons} onClose={onClose}>
      <Loaded query={query} fresh>
        {(delivery) => (
          <Stack gap="4">
            <Details>
              <Detail label="Event">{delivery.event}</Detail>
              <Detail label="State">
                <StatusBadge status={delivery.state} />
              </Detail>
              {delivery.tried && <Detail label="Last try">{formatDateTime(delivery.tried, true)}</Detail>}
              {delivery.next_try && (
                <Detail label="Next try">{formatDateTime(delivery.next_try, true)}</Detail>
              )}
              <Detail label="Last answer" wide>
                {lastAnswerOf(delivery)}
              </Detail>
              <Detail label="Its webhook-id header" wide>
                {delivery.message_id}
              </Detail>
            </Details>
            <JsonBox label="Body" value={JSON.parse(delivery.body) as unknown} />
            <FailureNotice failure={failure} />
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}
