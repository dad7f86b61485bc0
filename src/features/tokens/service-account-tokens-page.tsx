import type { ReactElement } from 'react';
import { Navigate } from 'react-router';
import { serviceAccountPath } from '#model/accounts/service-accounts.ts';
import { supportedServices } from '#model/configuration.ts';
import { WithServiceAccount } from '#shared/accounts/with-service-account.tsx';
import { useSite } from '#shared/site/site.ts';
import { Page } from '#ui/page.tsx';
import { DirectoryPasswords } from './directory-passwords.tsx';
import { ServiceAccountContext } from './holder.ts';
import { TokenSection } from './token-section.tsx';

export function ServiceAccountTokensPage(): ReactElement {
  const site = useSite();
  return (
    <WithServiceAccount>
      {({ username, name, is_owner, status }) =>
        is_owner && status !== 'closed' ? (
          <Page
            title={`Tokens of ${username}`}
            description="What it shows to other services. Each works only while the owner who made it is still an owner."
            back={{ to: serviceAccountPath(username), label: name }}
          >
            <ServiceAccountContext value={username}>
              {supportedServices(site).includes('artifactory') && <TokenSection kind="artifact" />}
              <TokenSection kind="personal" />
              {site.has_directory && <DirectoryPasswords />}
            </ServiceAccountContext>
          </Page>
        ) : (
          <Navigate to={serviceAccountPath(username)} replace />
        )
      }
    </WithServiceAccount>
  );
}
