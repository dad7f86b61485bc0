import type { ReactElement } from 'react';
import { erasureApi } from '#client/erasure.ts';
import type { RequestDetail } from '#model/requests/requests.ts';
import { ErasePanel } from '#shared/accounts/erase-panel.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';

export function EraseApplication({ request }: { request: RequestDetail }): ReactElement | null {
  const { call } = useCalls();
  const { id, username, may_erase } = request;
  if (!may_erase) return null;
  return (
    <ErasePanel
      of="account request"
      username={username}
      erase={(comment) => call(erasureApi.endpoints.eraseApplication, { id, comment })}
    />
  );
}
