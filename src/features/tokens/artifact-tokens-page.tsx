import type { ReactElement } from 'react';
import { Navigate } from 'react-router';
import { supportedServices } from '#model/configuration.ts';
import { DEFAULT_PAGE } from '#model/sign-in/redirect.ts';
import { useSite } from '#shared/site/site.ts';
import { TextLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';
import { TokenManager } from './token-manager.tsx';

export function ArtifactTokensPage(): ReactElement {
  const site = useSite();
  if (!supportedServices(site).includes('artifactory')) return <Navigate to={DEFAULT_PAGE} replace />;
  const profileLink = site.artifacts_profile_url && (
    <TextLink to={site.artifacts_profile_url} newTab standalone textStyle="sm">
      Your Artifactory profile
    </TextLink>
  );
  return (
    <Page
      title="Artifactory Tokens"
      description="Access tokens for the artifact repository, each limited to the groups that you choose."
      actions={profileLink}
    >
      <TokenManager kind="artifact" />
    </Page>
  );
}
