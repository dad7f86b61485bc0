import { Button } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { useParams } from 'react-router';
import { ownRequestsApi } from '#client/own-requests.ts';
import { RequestView } from '#features/requests/detail/request-view.tsx';
import { OPEN_STATUSES, type RequestDetail } from '#model/requests/requests.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { WhoDecides } from './who-decides.tsx';

const BACK = { to: '/my-requests', label: 'My Requests' };

function Cancellation({ request: { id, status } }: { request: RequestDetail }): ReactElement {
  const { call } = useCalls();
  const go = useGoWithFeedback();
  const [isAsking, setAsking] = useState(false);
  const { submit, busy, failure } = useSubmit<void>(async () => {
    await call(ownRequestsApi.endpoints.cancelOwnRequest, { id });
    go(BACK.to, 'The request has been cancelled.');
  });
  return (
    <>
      <FailureNotice failure={failure} />
      {OPEN_STATUSES.includes(status) && (
        <Button variant="outline" colorPalette="red" disabled={busy} onClick={() => setAsking(true)}>
          Cancel Request
        </Button>
      )}
      {isAsking && (
        <ConfirmDialog
          title="Cancel this request?"
          confirmLabel="Cancel Request"
          cancelLabel="Keep Request"
          destructive
          onConfirm={submit}
          onClose={() => setAsking(false)}
        >
          No one will decide it. You can file a new one at any time.
        </ConfirmDialog>
      )}
    </>
  );
}

export function MyRequestPage(): ReactElement {
  const { requestId = '' } = useParams();
  const query = ownRequestsApi.useGetOwnRequestQuery({ id: requestId });
  return (
    <Loaded query={query} page={{ subject: 'request', back: BACK }}>
      {(request) => (
        <RequestView request={request} back={BACK}>
          {request.waiting && <WhoDecides waiting={request.waiting} />}
          <Cancellation request={request} />
        </RequestView>
      )}
    </Loaded>
  );
}
