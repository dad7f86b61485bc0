import { Box } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { accountsApi } from '#client/accounts.ts';
import { accountPath } from '#model/account.ts';
import { Loaded } from '#shared/loaded.tsx';
import { useSession } from '#shared/session.ts';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { ChangeEmailForm } from './change-email-form.tsx';

/** For the person signed in or, with a username in the route, as their surrogate. */
export function ChangeEmailPage(): ReactElement {
  const session = useSession();
  const { username } = useParams();
  const query = accountsApi.useGetAccountQuery({ username: username ?? session.username });
  const back = username
    ? { to: accountPath(username), label: username }
    : { to: '/profile', label: 'My Profile' };
  const isPending = !username && !session.can('allow-profilechange');
  return (
    <Loaded query={query}>
      {(account) => (
        <Page title={username ? `Change Email: ${account.username}` : 'Change Email'} back={back}>
          {isPending ? (
            <Notice status="info">
              An email change is pending. To ask for another address, first cancel it under{' '}
              <TextLink to="/my-requests">My Requests</TextLink>.
            </Notice>
          ) : (
            <Box maxW="2xl">
              <Panel title="New address" description={`The current address is ${account.email}.`}>
                <ChangeEmailForm account={account} returnTo={back.to} />
              </Panel>
            </Box>
          )}
        </Page>
      )}
    </Loaded>
  );
}
