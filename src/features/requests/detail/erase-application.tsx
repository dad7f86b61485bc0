import type { ReactElement } from 'react';
import { erasureApi } from '#client/erasure.ts';
import { FAILED_STATUSES, type RequestDetail } from '#model/requests/requests.ts';
import { ErasePanel } from '#shared/accounts/erase-panel.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';

export function EraseApplication({ request }: { request: RequestDetail }): ReactElement | null {
  const { call } = useCalls();
  const { can } = useSession();
  const { id, kind, status, username, is_erased } = request;
  if (kind !== 'new' || !FAILED_STATUSES.includes(status) || is_erased || !can('ERASE_PEOPLE')) return null;
  return (
    <ErasePanel
      of="application"
      username={username}
      erase={(comment) => call(erasureApi.endpoints.eraseApplication, { id, comment })}
    />
  );
}
