import { requestsApi } from '#client/requests.ts';
import { viewOf } from '#features/requests/kinds/kind-views.ts';
import { REQUEST_KINDS, requestPath } from '#model/requests/request-kinds.ts';
import type { DeciderAction, RequestDetail } from '#model/requests/requests.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useGoBack } from '#shared/use-go-back.ts';
import type { Submission } from '#ui/forms/form.tsx';

export interface Decision {
  action: DeciderAction;
  comment: string;
  /** For an account that the approval makes. */
  ends_on?: string;
}

const { approveRequest, denyRequest, askApplicant, commentOnRequest } = requestsApi.endpoints;

/** Sends a decision, then leaves the page with a message. A group's request returns to whichever queue opened it. */
export function useDecision(request: RequestDetail): Submission & { decide: (decision: Decision) => void } {
  const { call } = useCalls();
  const go = useGoWithFeedback();
  const { kind, id, status } = request;
  const { queuePath } = REQUEST_KINDS[kind];
  const goBack = useGoBack(queuePath);

  const send = async ({ action, comment, ends_on }: Decision): Promise<void> => {
    const decision = { id, comment, expected_status: status };
    if (action === 'approve' || action === 'deny') {
      await (action === 'approve'
        ? call(approveRequest, { kind, ...decision, ends_on })
        : call(denyRequest, { kind, ...decision }));
      const message = viewOf(kind).feedback[action](request);
      if (request.group_id === null) go(queuePath, message);
      else goBack(message);
    } else {
      await call(action === 'ask' ? askApplicant : commentOnRequest, decision);
      go(requestPath(request), action === 'ask' ? 'Additional info needed request sent' : 'Comment added.');
    }
  };
  const { submit: decide, ...submission } = useSubmit(send);
  return { ...submission, decide };
}
