import type { ReactElement } from 'react';
import { erasureApi } from '#client/erasure.ts';
import { ErasePanel } from '#shared/accounts/erase-panel.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';

export function EraseAccount({ username }: { username: string }): ReactElement {
  const { call } = useCalls();
  return (
    <ErasePanel
      of="account"
      username={username}
      erase={(comment) => call(erasureApi.endpoints.eraseAccount, { username, comment })}
    />
  );
}
