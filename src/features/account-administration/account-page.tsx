import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { accountsApi } from '#client/accounts.ts';
import { type Account, accountPath, LOCK_GUARDED } from '#model/accounts/account.ts';
import { fullName } from '#model/accounts/person-fields.ts';
import { serviceAccountPath } from '#model/accounts/service-accounts.ts';
import { METHODS } from '#model/sign-in/methods.ts';
import { AccountDetails } from '#shared/accounts/account-details.tsx';
import { AccountHistory } from '#shared/accounts/account-history.tsx';
import { BotBadge } from '#shared/accounts/bot-badge.tsx';
import { GroupsPanel } from '#shared/groups/groups-panel.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';
import { Arrivals } from '#shared/services/arrivals.tsx';
import { DirectoryPasswordsPanel } from '#shared/services/directory-passwords-panel.tsx';
import { ServiceSessionsPanel } from '#shared/services/service-sessions-panel.tsx';
import { SubscriptionsPanel } from '#shared/services/subscriptions-panel.tsx';
import { ApiKeysPanel } from '#shared/sign-in/api-keys-panel.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { TwoColumns } from '#ui/two-columns.tsx';
import { EditActions } from './edit-actions.tsx';
import { EraseAccount } from './erase-account.tsx';
import { FactorsPanel } from './factors-panel.tsx';
import { PendingRequests } from './pending-requests.tsx';
import { SignInsPanel, TokensPanel } from './revocation-panels.tsx';
import { RolesPanel } from './roles-panel.tsx';
import { StatusPanel } from './status-panel.tsx';

const BACK = { to: '/manage-accounts', label: 'Search Accounts' };

function AccountView({ account }: { account: Account }): ReactElement {
  const { can } = useSession();
  const { has_directory } = useSite();
  const { username, status, closed, actions, is_erased: isErased, is_service_account: isBot } = account;
  const maySignIn = status === 'active' && !isBot;
  const whyAccess = (
    <TextLink to={`${accountPath(username)}/access`} standalone textStyle="sm">
      {isBot ? 'Why does it have access?' : 'Why does this person have access?'}
    </TextLink>
  );
  const takesPasskeys = !isBot && METHODS[account.authenticationType].takesPasskeys;
  const aside = (
    <>
      {status === 'locked' &&
        can('UNLOCK_ACCOUNT') &&
        !actions.includes('unlock') &&
        !account.unlock_obstacle && <Notice status="info">{LOCK_GUARDED}</Notice>}
      <StatusPanel account={account} />
      {actions.includes('set-roles') && <RolesPanel account={account} />}
      {actions.includes('erase') && <EraseAccount username={username} />}
      <AccountHistory account={account} />
    </>
  );
  return (
    <Page
      title={`${isBot ? account.first_name : fullName(account)} (${username})`}
      badge={
        <>
          {isBot && <BotBadge />}
          <StatusBadge status={isErased ? 'erased' : status} />
          <Arrivals username={username} />
        </>
      }
      back={BACK}
      actions={<EditActions account={account} />}
    >
      {status === 'locked' && (
        <Notice status="warning">Account is locked. The update history says why.</Notice>
      )}
      {account.unlock_obstacle && <Notice status="info">{account.unlock_obstacle}</Notice>}
      {closed && (
        <Notice status="neutral">
          Account is closed.
          {isErased && ' Its personal details have been erased, and its username stays reserved.'}
        </Notice>
      )}
      {isBot && (
        <Notice status="info">
          This is a service account. <TextLink to={serviceAccountPath(username)}>Its own page</TextLink> says
          who owns it.
        </Notice>
      )}
      {!closed && <PendingRequests username={username} />}
      <TwoColumns aside={aside}>
        <AccountDetails account={account} />
        {!closed && <GroupsPanel username={username} actions={whyAccess} />}
        {!closed && can('VIEW_SUBSCRIPTIONS') && (
          <SubscriptionsPanel username={username} readOnly={!can('EDIT_SUBSCRIPTIONS')} />
        )}
        {!closed && takesPasskeys && <FactorsPanel username={username} />}
        {!closed && <TokensPanel username={username} />}
        {!closed && has_directory && <DirectoryPasswordsPanel username={username} />}
        {!closed && <ApiKeysPanel username={username} />}
        {maySignIn && <SignInsPanel username={username} />}
        {maySignIn && <ServiceSessionsPanel username={username} title="Service sessions" />}
      </TwoColumns>
    </Page>
  );
}

export function AccountPage(): ReactElement {
  const { username = '' } = useParams();
  const query = accountsApi.useGetAccountQuery({ username });
  return (
    <Loaded query={query} page={{ subject: 'account', back: BACK }}>
      {(account) => <AccountView account={account} />}
    </Loaded>
  );
}
