import { type ReactElement, useEffect, useEffectEvent } from 'react';
import { useParams } from 'react-router';
import { requestsApi } from '#client/requests.ts';
import { viewOf } from '#features/requests/kinds/kind-views.ts';
import { toFailure } from '#model/failure.ts';
import { REQUEST_KINDS, type RequestKind } from '#model/requests/request-kinds.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useGoBack } from '#shared/use-go-back.ts';
import { DecisionPanel } from './decision-panel.tsx';
import { EraseApplication } from './erase-application.tsx';
import { RequestView } from './request-view.tsx';

function GoBackWithWarning({ message }: { message: string }): null {
  const goBack = useGoBack('/groups');
  const leave = useEffectEvent(() =>
    goBack(`The membership request could not be opened: ${message}`, 'warning'),
  );
  useEffect(() => leave(), []);
  return null;
}

export function RequestPage({ kind }: { kind: RequestKind }): ReactElement {
  const { requestId = '' } = useParams();
  const query = requestsApi.useGetRequestQuery({ kind, id: requestId });
  const failure = query.error && !query.data && !query.isFetching ? toFailure(query.error) : undefined;
  // A route guard cannot know which group a request belongs to, so the server's refusal sends the person back.
  if (kind === 'membership' && failure && failure.code !== 404 && failure.code !== 401)
    return <GoBackWithWarning message={failure.message} />;
  const back = { to: REQUEST_KINDS[kind].queuePath, label: viewOf(kind).queueTitle };
  return (
    <Loaded query={query} page={{ subject: 'request', back }}>
      {(request) => (
        <RequestView request={request} back={back}>
          <DecisionPanel request={request} />
          <EraseApplication request={request} />
        </RequestView>
      )}
    </Loaded>
  );
}
