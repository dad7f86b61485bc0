import type { ReactElement } from 'react';
import { ApiKeys } from '#shared/sign-in/api-keys.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { Page } from '#ui/page.tsx';
import { DirectoryPasswords } from './directory-passwords.tsx';
import { ServiceLinks } from './service-links.tsx';
import { TokenSection } from './token-section.tsx';

export function ServiceTokensPage(): ReactElement {
  const { has_directory } = useSite();
  const { username } = useSession();
  return (
    <Page
      title="Service Tokens"
      description="Tokens let scripts and tools reach a service without your sign-in."
    >
      <ServiceLinks />
      <TokenSection kind="personal" />
      {has_directory && <DirectoryPasswords />}
      <ApiKeys
        username={username}
        description="For scripts that call this portal's own API, with your rights."
      />
    </Page>
  );
}
