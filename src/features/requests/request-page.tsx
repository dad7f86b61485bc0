import { Grid, Stack } from '@chakra-ui/react';
import { type ReactElement, useEffect, useEffectEvent } from 'react';
import { useParams } from 'react-router';
import { requestsApi } from '#client/requests.ts';
import { toFailure } from '#model/failure.ts';
import { REQUEST_KINDS, type RequestKind } from '#model/request-kinds.ts';
import type { RequestDetail } from '#model/requests.ts';
import { AccountDetails } from '#shared/account-details.tsx';
import { Loaded } from '#shared/loaded.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { useGoBack } from '#shared/use-go-back.ts';
import { formatDateTime } from '#ui/dates.ts';
import { Detail, Details } from '#ui/details.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { DecisionPanel } from './decision-panel.tsx';
import { viewOf } from './kind-views.ts';
import { RequestHistory } from './request-history.tsx';

function RequestView({ request }: { request: RequestDetail }): ReactElement {
  const view = viewOf(request.kind);
  const { queuePath } = REQUEST_KINDS[request.kind];
  return (
    <Page
      title={`${view.title}: ${view.identifier.of(request)}`}
      badge={<StatusBadge status={request.status} />}
      back={{ to: queuePath, label: view.queueTitle }}
    >
      <Grid
        templateColumns={{ base: 'minmax(0, 1fr)', xl: 'minmax(0, 1fr) 24rem' }}
        gap="6"
        alignItems="start"
      >
        <Stack gap="6">
          <Panel title="Request">
            <Details>
              <Detail label="Reason" wide>
                {request.reason}
              </Detail>
              <Detail label="Submitted by">{request.submitter}</Detail>
              {request.adjudicator && <Detail label="Handled by">{request.adjudicator}</Detail>}
              <Detail label="Created">{formatDateTime(request.created)}</Detail>
              <Detail label="Updated">{formatDateTime(request.updated)}</Detail>
            </Details>
          </Panel>
          <view.Details request={request} />
          {request.account && <AccountDetails account={request.account} />}
        </Stack>
        <Stack gap="6">
          <RequestHistory updates={request.updates} />
          <DecisionPanel request={request} />
        </Stack>
      </Grid>
    </Page>
  );
}

function TurnBack({ message }: { message: string }): null {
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
  // No guard can know whose group a request belongs to, so the server's answer decides.
  if (kind === 'membership' && failure && failure.code !== 404 && failure.code !== 401)
    return <TurnBack message={failure.message} />;
  return <Loaded query={query}>{(request) => <RequestView request={request} />}</Loaded>;
}
