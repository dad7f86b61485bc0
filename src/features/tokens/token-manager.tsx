import { Box, Button, Stack } from '@chakra-ui/react';
import { KeyRound, Plus } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { accessTokensApi } from '#client/access-tokens.ts';
import { type Failure, toFailure } from '#model/failure.ts';
import { noArtifactAccount, type TokenKind } from '#model/services/access-tokens.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useSite } from '#shared/site/site.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { Empty } from '#ui/empty.tsx';
import { TextLink } from '#ui/links.tsx';
import { FailureNotice, Notice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';
import { ShownOnce } from '#ui/shown-once.tsx';
import { Step } from '#ui/step.tsx';
import { useHolder } from './holder.ts';
import { TokenForm } from './token-form.tsx';
import { TokenTable } from './token-table.tsx';
import { describeFailure } from './token-wording.ts';
import { type TokenFlow, useTokenFlow } from './use-token-flow.ts';

const { endpoints } = accessTokensApi;

const QUERIES = {
  artifact: {
    useTokens: endpoints.listArtifactTokens.useQuery,
    useHeld: endpoints.listArtifactMemberships.useQuery,
  },
  personal: {
    useTokens: endpoints.listPersonalTokens.useQuery,
    useHeld: endpoints.listPersonalTokenGroups.useQuery,
  },
};

function useWordedFailure({ context: { failure } }: TokenFlow['state']): Failure | undefined {
  return useMemo(() => failure && { ...failure, message: describeFailure(failure) }, [failure]);
}

function ListView({ kind, state, send }: TokenFlow): ReactElement {
  const site = useSite();
  const { service_account } = useHolder();
  // A service account has both kinds on one page.
  const paging = usePaging(service_account && kind);
  const { useTokens } = QUERIES[kind];
  const query = useTokens({ ...paging.query, service_account });
  const failure = useWordedFailure(state);
  const { toRevoke } = state.context;

  if (kind === 'artifact' && toFailure(query.error).code === 400) {
    if (service_account)
      return (
        <Notice status="info">{`${service_account} has no Artifactory account. First check that it is subscribed to Artifactory.`}</Notice>
      );
    return (
      <Notice status="info">
        {noArtifactAccount(site)} First check that you have ticked Artifactory in your{' '}
        <TextLink to="/subscriptions">subscriptions</TextLink>.
      </Notice>
    );
  }
  const empty = (
    <Empty icon={KeyRound} title={service_account ? 'It has no tokens.' : 'You have no existing tokens.'}>
      Create one for each build or tool, so that you can revoke it alone.
    </Empty>
  );
  return (
    <Stack gap="4">
      <Button alignSelf="start" size="sm" onClick={() => send({ type: 'create' })}>
        <Plus /> New Token
      </Button>
      <FailureNotice failure={failure} />
      <PagedList query={query} paging={paging} empty={empty} describe={describeFailure}>
        {(tokens) => (
          <TokenTable
            tokens={tokens}
            busy={state.hasTag('busy')}
            onRevoke={(token) => send({ type: 'revoke', token })}
          />
        )}
      </PagedList>
      {state.matches({ view: 'confirming' }) && (
        <ConfirmDialog
          title={`Revoke the token ${toRevoke?.description}?`}
          confirmLabel="Revoke"
          destructive
          onConfirm={() => send({ type: 'confirm' })}
          onClose={() => send({ type: 'cancel' })}
        >
          Whatever uses it loses access at once. This cannot be undone.
        </ConfirmDialog>
      )}
    </Stack>
  );
}

function CreateView({ kind, state, send }: TokenFlow): ReactElement {
  const { useHeld } = QUERIES[kind];
  const query = useHeld(useHolder());
  const failure = useWordedFailure(state);
  return (
    <Box maxW="3xl">
      <Panel title="New token">
        <Loaded query={query} describe={describeFailure}>
          {({ rows }) => (
            <TokenForm
              kind={kind}
              groupNames={rows}
              busy={state.hasTag('busy')}
              failure={failure}
              onSubmit={(order) => send({ type: 'submit', order })}
              onCancel={() => send({ type: 'cancel' })}
            />
          )}
        </Loaded>
        {!query.data && (
          <Button mt="4" variant="ghost" colorPalette="gray" onClick={() => send({ type: 'cancel' })}>
            Cancel
          </Button>
        )}
      </Panel>
    </Box>
  );
}

function CopyView({ state, send }: TokenFlow): ReactElement {
  return (
    <Box maxW="xl">
      <Panel title="Your new token">
        <ShownOnce label="Access Token" secret={state.context.secret} onDone={() => send({ type: 'done' })} />
      </Panel>
    </Box>
  );
}

const VIEWS = { view: ListView, create: CreateView, copy: CopyView };

export function TokenManager({ kind }: { kind: TokenKind }): ReactElement {
  const flow = useTokenFlow(kind);
  const step = (['create', 'copy'] as const).find((name) => flow.state.matches(name)) ?? 'view';
  const View = VIEWS[step];
  return (
    <Step name={step}>
      <View {...flow} />
    </Step>
  );
}
