import { Button } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { ownServicesApi } from '#client/own-services.ts';
import { newDirectoryPasswordSchema } from '#model/services/directory-passwords.ts';
import { SecretOrder } from '#shared/credentials/secret-order.tsx';
import { type NewSecret, useNewSecret } from '#shared/credentials/use-new-secret.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { DirectoryPasswordsPanel } from '#shared/services/directory-passwords-panel.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { Panel } from '#ui/panel.tsx';
import { ShownOnce } from '#ui/shown-once.tsx';
import { Step } from '#ui/step.tsx';
import { useHolder } from './holder.ts';
import { TokenInDirectory } from './token-in-directory.tsx';

function useHolderName(): string {
  const own = useSession().username;
  return useHolder().service_account ?? own;
}

function ListView({ send }: NewSecret): ReactElement {
  const username = useHolderName();
  const { service_account } = useHolder();
  return (
    <DirectoryPasswordsPanel
      username={username}
      description="For git and other tools that sign in through the LDAP directory. They cannot sign in to the portal."
      actions={
        <Button size="sm" onClick={() => send({ type: 'begin' })}>
          <Plus /> New Password
        </Button>
      }
    >
      {!service_account && <TokenInDirectory />}
    </DirectoryPasswordsPanel>
  );
}

function OrderView(flow: NewSecret): ReactElement {
  const site = useSite();
  return (
    <SecretOrder
      flow={flow}
      title="New directory password"
      noun="Password"
      schema={newDirectoryPasswordSchema(site)}
      days={{ usual: site.artifacts_token_default_expiry, most: site.artifacts_token_max_expiry }}
    />
  );
}

function SecretView({ state, send }: NewSecret): ReactElement {
  const username = useHolderName();
  return (
    <Panel title="Your new directory password" description={`Use it with the username ${username}.`}>
      <ShownOnce
        label="Directory Password"
        secret={state.context.secret}
        onDone={() => send({ type: 'done' })}
      />
    </Panel>
  );
}

const VIEWS = { idle: ListView, ordering: OrderView, shown: SecretView };

export function DirectoryPasswords(): ReactElement {
  const { call } = useCalls();
  const holder = useHolder();
  const flow = useNewSecret(
    newDirectoryPasswordSchema(useSite()),
    async (order) =>
      (await call(ownServicesApi.endpoints.createDirectoryPassword, { ...order, ...holder })).password,
  );
  const View = VIEWS[flow.step];
  return (
    <Step name={flow.step}>
      <View {...flow} />
    </Step>
  );
}
