import { Lock, UserRound } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Account } from '#model/accounts/account.ts';
import { History } from '#ui/data/history.tsx';
import { Panel } from '#ui/panel.tsx';

/** Newest first, because an account's history keeps growing. */
export function AccountHistory({ account }: { account: Account }): ReactElement {
  const entries = account.updates.toReversed().map(({ id, username, created, comment, active }) => ({
    id,
    icon: active ? UserRound : Lock,
    tone: active ? 'gray' : 'orange',
    title: username,
    time: created,
    comment,
  }));
  return (
    <Panel title="Update history">
      <History entries={entries} />
    </Panel>
  );
}
