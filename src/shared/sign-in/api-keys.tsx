import { Button } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { apiKeysApi } from '#client/api-keys.ts';
import { LONGEST_KEY_DAYS, newApiKeySchema } from '#model/sign-in/api-keys.ts';
import { SecretOrder } from '#shared/credentials/secret-order.tsx';
import { type NewSecret, useNewSecret } from '#shared/credentials/use-new-secret.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { CheckboxField } from '#ui/forms/checkbox.tsx';
import { Panel } from '#ui/panel.tsx';
import { ShownOnce } from '#ui/shown-once.tsx';
import { Step } from '#ui/step.tsx';
import { ApiKeysPanel } from './api-keys-panel.tsx';

const DAYS = { usual: 90, most: LONGEST_KEY_DAYS };

interface ApiKeysProps {
  username: string;
  description: string;
}

type ViewProps = ApiKeysProps & { flow: NewSecret };

function ListView({ flow, ...panel }: ViewProps): ReactElement {
  const begin = (
    <Button size="sm" onClick={() => flow.send({ type: 'begin' })}>
      <Plus /> New Key
    </Button>
  );
  return <ApiKeysPanel {...panel} actions={begin} />;
}

function OrderView({ flow }: ViewProps): ReactElement {
  return (
    <SecretOrder flow={flow} title="New API key" noun="Key" schema={newApiKeySchema} days={DAYS}>
      <CheckboxField
        name="read_only"
        label="Read-only"
        hint="The key can look things up, and change nothing."
      />
    </SecretOrder>
  );
}

function SecretView({ flow: { state, send }, username }: ViewProps): ReactElement {
  return (
    <Panel
      title="Your new API key"
      description={`It acts as ${username}. Send it in the header “Authorization: Bearer”.`}
    >
      <ShownOnce label="API Key" secret={state.context.secret} onDone={() => send({ type: 'done' })} />
    </Panel>
  );
}

const VIEWS = { idle: ListView, ordering: OrderView, shown: SecretView };

/** An account's keys, for someone who may make them. */
export function ApiKeys(props: ApiKeysProps): ReactElement {
  const { call } = useCalls();
  const flow = useNewSecret(
    newApiKeySchema,
    async (order) =>
      (await call(apiKeysApi.endpoints.createApiKey, { ...order, username: props.username })).key,
  );
  const View = VIEWS[flow.step];
  return (
    <Step name={flow.step}>
      <View {...props} flow={flow} />
    </Step>
  );
}
