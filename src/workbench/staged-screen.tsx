import { Badge, Box } from '@chakra-ui/react';
import { useMachine, useSelector } from '@xstate/react';
import { Flag } from 'lucide-react';
import { createContext, type ReactElement, Suspense, use, useEffect, useMemo, useState } from 'react';
import { type Navigator, Router } from 'react-router';
import { type ActorRefFrom, type AnyStateMachine, createMachine } from 'xstate';
import { App } from '#app/app.tsx';
import { FreshProofDialog } from '#app/layout/fresh-proof-on-demand.tsx';
import { routes } from '#app/routing/routes.tsx';
import { createStore } from '#app/store.ts';
import { system } from '#app/theme/theme.ts';
import type { Simulation } from '#machines/simulation.ts';
import type { verificationMachine } from '#machines/verification.ts';
import { useBotChallenge } from '#shared/bot-challenge/use-bot-challenge.ts';
import { FlowRunnerContext } from '#shared/use-flow.ts';
import { VerificationViews } from '#shared/verification/verification-views.tsx';
import { Outcome } from '#ui/outcome.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { FLOWS } from './catalogue/flows.ts';
import { siteOf, type Trace } from './trace.ts';

const SimulationContext = createContext<Simulation | undefined>(undefined);

const IDLE = createMachine({});

/** Stands in for `useMachine`, and returns the machine that the workbench steps. Others on the page run as usual. */
function useSimulatedMachine(machine: AnyStateMachine, options?: object): unknown {
  const actor = use(SimulationContext)?.actor;
  const isSimulated = machine.id === actor?.logic.id;
  const own = useMachine(isSimulated ? IDLE : machine, options);
  const snapshot = useSelector(actor, (latest): unknown => latest);
  return isSimulated ? [snapshot, actor.send.bind(actor), actor] : own;
}

function VerificationAlone({ simulation }: { simulation: Simulation }): ReactElement {
  const challenge = useBotChallenge();
  return (
    <VerificationViews
      actor={simulation.actor as ActorRefFrom<typeof verificationMachine>}
      challenge={challenge}
      title="Verification"
      introduction="Enter an email address."
    />
  );
}

function FreshProofAlone(): ReactElement {
  return (
    <>
      <SheetPage title="Any screen">Its call waits for the proof.</SheetPage>
      <Suspense>
        <FreshProofDialog onSettle={() => undefined} />
      </Suspense>
    </>
  );
}

/** What no route of the app can show: a final state that has no screen, and a flow that has no route. */
function outsideRoutes({ trace: { flow }, simulation }: Staging, state: string): ReactElement | undefined {
  const ending = FLOWS[flow].endings?.[state]?.(simulation.context as never);
  if (ending) {
    return (
      <Outcome
        icon={Flag}
        tone="gray"
        title={ending.title}
        action={<Badge>This state has no screen of its own</Badge>}
      >
        {ending.next}
      </Outcome>
    );
  }
  if (FLOWS[flow].path) return undefined;
  return flow === 'freshProof' ? <FreshProofAlone /> : <VerificationAlone simulation={simulation} />;
}

/** Ignores all navigation, so that the screen stays on this flow's route. */
const NO_NAVIGATION: Navigator = {
  createHref: () => '#',
  go: () => undefined,
  push: () => undefined,
  replace: () => undefined,
};

export interface Staging {
  trace: Trace;
  simulation: Simulation;
}

/** A screen may keep its outcome in the browser's history entry, where the next one to be staged would find it. */
function startAfresh(): ReturnType<typeof createStore> {
  window.history.replaceState(null, '');
  return createStore();
}

/** The real app at the flow's route, with its machine replaced by the simulation. Needs `offlineFetch` in place. */
export function StagedScreen({ trace, simulation }: Staging): ReactElement {
  const flow = FLOWS[trace.flow];
  const path = flow.starts[trace.start]?.screen?.path ?? flow.path;
  const [store] = useState(startAfresh);
  const site = useMemo(() => ({ ...siteOf(trace), passkey_origin: window.location.origin }), [trace]);
  const state = useSelector(simulation.actor, () => simulation.state);
  const own = outsideRoutes({ trace, simulation }, state);
  // The life cycle runs on the server. A new location makes its screen read the request again.
  const [key, setKey] = useState(0);
  useEffect(
    () =>
      trace.flow === 'requestLifeCycle' ? simulation.watch(() => setKey((last) => last + 1)) : undefined,
    [simulation, trace.flow],
  );
  return (
    <Router location={{ pathname: path ?? '/', key: `move-${key}` }} navigator={NO_NAVIGATION}>
      <SimulationContext value={simulation}>
        <FlowRunnerContext value={useSimulatedMachine as typeof useMachine}>
          <App store={store} site={site} portal={{ routes, system }}>
            {own && (
              <Box as="main" p="6">
                {own}
              </Box>
            )}
          </App>
        </FlowRunnerContext>
      </SimulationContext>
    </Router>
  );
}
