import type { ReactElement } from 'react';
import { factorsApi } from '#client/factors.ts';
import type { RequestDetail } from '#model/requests/requests.ts';
import { FactorSummary } from '#shared/proof/factor-summary.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';
import { Panel } from '#ui/panel.tsx';
import type { KindView } from './kind-view.ts';

/** A passkey that was used since the request was filed has not been lost. */
function PresentFactors({ request: { username } }: { request: RequestDetail<'factorreset'> }): ReactElement {
  const query = factorsApi.useGetSecurityQuery({ username });
  return (
    <Panel title="What the account has now" description="Approval removes all of it, and ends every sign-in.">
      <Loaded query={query}>{(security) => <FactorSummary security={security} />}</Loaded>
    </Panel>
  );
}

export const factorResetView: KindView<'factorreset'> = {
  queueTitle: 'Factor Reset Requests',
  instruction:
    'These people say that they have lost their second factor. Check with each, other than by mail.',
  title: 'Factor Reset Request',
  identifier: { heading: 'Username', of: (request) => request.username },
  confirmation: 'Have you checked with the owner, other than by mail, that this request is theirs?',
  Details: PresentFactors,
  feedback: {
    approve: ({ username }) => `The passkeys and second factor of ${username} have been reset.`,
    deny: ({ username }) => `Factor reset request for ${username} denied.`,
  },
};
