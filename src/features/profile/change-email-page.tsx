import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { accountsApi } from '#client/accounts.ts';
import { type Account, accountPath } from '#model/accounts/account.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { ChangeEmailForm } from './change-email-form.tsx';

function FormOrWhyNot({ account, returnTo }: { account: Account; returnTo: string }): ReactElement {
  const { username, can } = useSession();
  const isOwn = account.username === username;
  if (isOwn && !can('allow-profilechange')) {
    return (
      <Notice status="info">
        An email change is pending. To ask for another address, first cancel it under{' '}
        <TextLink to="/my-requests">My Requests</TextLink>.
      </Notice>
    );
  }
  if (!isOwn && !account.actions.includes('change-email')) {
    return (
      <Notice status="info">
        {account.closed
          ? 'The account is closed, so its address cannot be changed.'
          : 'Only a site admin can change the address of a member of staff.'}
      </Notice>
    );
  }
  return <ChangeEmailForm account={account} returnTo={returnTo} />;
}

/** Changes one's own address or, with a username in the route, another person's on their behalf. */
export function ChangeEmailPage(): ReactElement {
  const own = useSession().username;
  const other = useParams().username?.toLowerCase();
  const query = accountsApi.useGetAccountQuery({ username: other ?? own });
  const back = other ? { to: accountPath(other), label: other } : { to: '/profile', label: 'My Profile' };
  // Leaving replaces this page, so that a lock or a close on the account's page does not return here.
  return (
    <Page narrow title={other ? `Change Email: ${other}` : 'Change Email'} back={{ ...back, replace: true }}>
      <Loaded query={query}>{(account) => <FormOrWhyNot account={account} returnTo={back.to} />}</Loaded>
    </Page>
  );
}
