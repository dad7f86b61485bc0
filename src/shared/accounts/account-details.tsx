import type { ReactElement } from 'react';
import type { Account, AccountSummary, ContactDetails } from '#model/accounts/account.ts';
import { SITE_ROLE_LABELS } from '#model/accounts/permissions.ts';
import { fullName } from '#model/accounts/person-fields.ts';
import { AUTHENTICATION_LABELS } from '#model/sign-in/authentication.ts';
import { CertificatePanel } from '#shared/sign-in/certificate-panel.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { Panel } from '#ui/panel.tsx';
import { AccountLink } from './account-link.tsx';

function joined(separator: string, ...parts: string[]): string {
  return parts.filter(Boolean).join(separator);
}

export function ContactPanel({ details }: { details: ContactDetails }): ReactElement {
  const { phone, address, company, project, supervisor } = details;
  return (
    <Panel title="Contact and work">
      <Details>
        <Detail label="Phone">{phone}</Detail>
        <Detail label="Company">{company}</Detail>
        <Detail label="Project">{project}</Detail>
        <Detail label="Address">
          {joined(
            '\n',
            address.street,
            joined(', ', address.city, joined(' ', address.state, address.zip)),
            address.country,
          )}
        </Detail>
        <Detail label="Supervisor">
          {joined('\n', fullName(supervisor).trim(), supervisor.email, supervisor.phone)}
        </Detail>
      </Details>
    </Panel>
  );
}

function ErasedAccount({ account }: { account: Account | AccountSummary }): ReactElement {
  return (
    <Panel title="Account">
      <Details>
        <Detail label="Username">
          <AccountLink username={account.username} />
        </Detail>
        <Detail label="Status">
          <StatusBadge status="erased" />
        </Detail>
        {'created' in account && (
          <>
            <Detail label="Created">{formatDateTime(account.created)}</Detail>
            <Detail label="Erased">{formatDateTime(account.updated)}</Detail>
          </>
        )}
      </Details>
    </Panel>
  );
}

/** Shows the fields that the server sent, which depend on who is looking. */
export function AccountDetails({ account }: { account: Account | AccountSummary }): ReactElement {
  if (account.is_erased) return <ErasedAccount account={account} />;
  const full = 'phone' in account ? account : undefined;
  const isPerson = !account.is_service_account;
  return (
    <>
      <Panel title="Account">
        <Details>
          <Detail label="Name">{fullName(account)}</Detail>
          <Detail label="Username">
            <AccountLink username={account.username} />
          </Detail>
          {isPerson && <Detail label="Email">{account.email}</Detail>}
          <Detail label="Status">
            <StatusBadge status={account.status} />
          </Detail>
          <Detail label="Authentication">
            {isPerson
              ? AUTHENTICATION_LABELS[account.authenticationType]
              : 'Service account: it never signs in'}
          </Detail>
          {full && (
            <>
              <Detail label="Role">
                {full.roles.map((role) => SITE_ROLE_LABELS[role]).join(', ') || 'Member'}
              </Detail>
              {isPerson && (
                <Detail label="Last signed in">
                  {full.last_authenticated ? formatDateTime(full.last_authenticated) : 'Never'}
                </Detail>
              )}
              <Detail label="Created">{formatDateTime(full.created)}</Detail>
              <Detail label="Updated">{formatDateTime(full.updated)}</Detail>
              {!full.closed && <Detail label="Renewal due">{formatDateTime(full.renewal_due)}</Detail>}
              {!full.closed && full.ends_on && <Detail label="End date">{`${full.ends_on} (UTC)`}</Detail>}
              {full.sponsor && <Detail label="Government sponsor">{full.sponsor}</Detail>}
              <Detail label="Reason for the account" wide>
                {full.reason}
              </Detail>
            </>
          )}
        </Details>
      </Panel>
      <CertificatePanel certificate={full?.certificate} />
      {full && isPerson && <ContactPanel details={full} />}
    </>
  );
}
