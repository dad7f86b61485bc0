import type { ReactElement } from 'react';
import { type Client, commandLineClientId, type ProviderValues } from '#model/services/single-sign-on.ts';
import { ValuesToCopy } from '#ui/data/values-to-copy.tsx';
import { Panel } from '#ui/panel.tsx';

interface ProviderPanelProps {
  label: string;
  client: Client;
  provider: ProviderValues;
}

export function ProviderPanel({ label, client, provider }: ProviderPanelProps): ReactElement {
  const values = {
    'Client ID': client.client_id,
    ...(client.command_line && { 'Command-line client ID': commandLineClientId(client.client_id) }),
    'Discovery URL': provider.discovery_url,
    Scopes: provider.scopes,
    Issuer: provider.issuer,
    'Authorization URL': provider.authorization_url,
    'Token URL': provider.token_url,
    'Userinfo URL': provider.userinfo_url,
    'JWKS URL': provider.jwks_url,
    'Logout URL': provider.logout_url,
  };
  return (
    <Panel
      title={`Values to paste into ${label}`}
      description="Most products need only the client ID, its secret, the discovery URL and the scopes."
    >
      <ValuesToCopy values={values} />
    </Panel>
  );
}
