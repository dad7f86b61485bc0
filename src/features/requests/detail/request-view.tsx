import type { ReactElement, ReactNode } from 'react';
import { viewOf } from '#features/requests/kinds/kind-views.ts';
import { fullName } from '#model/accounts/person-fields.ts';
import type { RequestDetail } from '#model/requests/requests.ts';
import { AccountDetails } from '#shared/accounts/account-details.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { Notice } from '#ui/notice.tsx';
import { type BackLink, Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { TwoColumns } from '#ui/two-columns.tsx';
import { RequestHistory } from './request-history.tsx';

interface RequestViewProps {
  request: RequestDetail;
  back: BackLink;
  /** What the viewer can do to it. */
  children: ReactNode;
}

/** Shows a request of any kind, to those who decide it and to those who filed it or whom it concerns. */
export function RequestView({ request, back, children }: RequestViewProps): ReactElement {
  const view = viewOf(request.kind);
  // An erasure leaves nothing of these kinds' details.
  const isAboutIdentity = ['new', 'profilechange', 'namechange'].includes(request.kind);
  const aside = (
    <>
      <RequestHistory updates={request.updates} />
      {children}
    </>
  );
  return (
    <Page
      title={`${view.title}: ${view.identifier.of(request)}`}
      badge={<StatusBadge status={request.status} />}
      description={`For ${fullName(request)} (${request.username})`}
      back={back}
    >
      {request.is_erased && (
        <Notice status="neutral">The personal details of this request have been erased.</Notice>
      )}
      <TwoColumns aside={aside}>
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
        {!(request.is_erased && isAboutIdentity) && <view.Details request={request} />}
        {request.account && <AccountDetails account={request.account} />}
      </TwoColumns>
    </Page>
  );
}
