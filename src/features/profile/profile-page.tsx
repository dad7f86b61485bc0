import { AtSign, Ban, Bell, KeyRound, Mails, Pencil, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { accountsApi } from '#client/accounts.ts';
import { CLOSING_PAGE } from '#model/accounts/closing.ts';
import { NOTICES_PAGE } from '#model/accounts/notices.ts';
import { renewalName } from '#model/accounts/renewal-period.ts';
import { RENEWAL_PAGE } from '#model/accounts/renewal.ts';
import { changeTargets } from '#model/sign-in/authentication-change.ts';
import { AccountDetails } from '#shared/accounts/account-details.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { SignInsPanel } from '#shared/sign-in/sign-ins-panel.tsx';
import { ContactLink } from '#shared/site/contact-link.tsx';
import { SetUpChecklist } from '#shared/site/set-up-checklist.tsx';
import { useSite } from '#shared/site/site.ts';
import { formatDateTime } from '#ui/data/dates.ts';
import { ButtonLink, TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { NameCorrection } from './name-correction.tsx';
import { OwnAccount } from './own-account.tsx';
import { OwnDataPanel } from './own-data-panel.tsx';
import { PendingNote } from './pending-note.tsx';

function ChangeMethodLink(): ReactElement | null {
  const { username, can } = useSession();
  const supported = useSite().supportedAuthentications;
  const { data: account } = accountsApi.useGetAccountQuery({ username });
  if (!can('allow-authchange'))
    return <PendingNote>[Authentication method change request is pending]</PendingNote>;
  // Even on a site with one method, the first admin may have a token and need to change from it.
  if (!account || changeTargets(supported, account.authenticationType).length === 0) return null;
  return (
    <ButtonLink to="/change-auth-type" variant="outline" size="sm">
      <KeyRound /> Change Authentication Method
    </ButtonLink>
  );
}

function ProfileLinks(): ReactElement {
  const { can } = useSession();
  return (
    <>
      <ButtonLink to="/update-profile" size="sm">
        <Pencil /> Update Profile
      </ButtonLink>
      <ButtonLink to="/mailing-lists" variant="outline" size="sm">
        <Mails /> Mailing Lists
      </ButtonLink>
      {can('CHANGE_EMAIL') &&
        (can('allow-profilechange') ? (
          <ButtonLink to="/change-email" variant="outline" size="sm">
            <AtSign /> Change Email
          </ButtonLink>
        ) : (
          <PendingNote>[Email change is pending]</PendingNote>
        ))}
      <NameCorrection />
      {can('CHANGE_AUTH') && <ChangeMethodLink />}
      <ButtonLink to={NOTICES_PAGE} variant="outline" size="sm">
        <Bell /> Mail Settings
      </ButtonLink>
      <ButtonLink to="/my-access" variant="outline" size="sm">
        <ShieldCheck /> My Access
      </ButtonLink>
    </>
  );
}

export function ProfilePage(): ReactElement {
  const { username, can } = useSession();
  const site = useSite();
  return (
    <Page title={`User Profile: ${username}`} actions={<ProfileLinks />}>
      <SetUpChecklist />
      <OwnAccount>
        {(account) => (
          <>
            {can('renewal-near') && (
              <Notice status="info">
                Your {renewalName(site)} is due on {formatDateTime(account.renewal_due)}.{' '}
                <TextLink to={RENEWAL_PAGE}>Renew now</TextLink>
              </Notice>
            )}
            {account.ends_on && (
              <Notice status="info">
                {`Your account ends on ${account.ends_on} (UTC). If you need it for longer, write to `}
                <ContactLink />
              </Notice>
            )}
            <AccountDetails account={account} />
            <SignInsPanel />
            <OwnDataPanel />
            <Panel
              title="Leaving"
              description="If you no longer need your account, you can close it for good."
            >
              <ButtonLink to={CLOSING_PAGE} variant="outline" colorPalette="red" size="sm">
                <Ban /> Close My Account
              </ButtonLink>
            </Panel>
          </>
        )}
      </OwnAccount>
    </Page>
  );
}
