import { useMachine } from '@xstate/react';
import { format } from 'date-fns';
import { type ReactElement, type ReactNode, useState, useSyncExternalStore } from 'react';
import type { AnyStateMachine } from 'xstate';
import { useSite } from '#shared/site/site.ts';
import { FlowRunnerContext } from '#shared/use-flow.ts';
import { type FlowName, FLOWS } from '#workbench/catalogue/flows.ts';
import { WORKBENCH_PAGE } from '#workbench/pages.ts';
import { toFragment } from '#workbench/trace.ts';
import { keepRun, keptRuns, watchRuns } from './kept-runs.ts';
import { recorder } from './recorder.ts';
import './recording.css';

function useRecordedMachine(machine: AnyStateMachine, options: { input?: unknown } = {}): unknown {
  const site = useSite();
  const [inspect] = useState(() => {
    const flow = machine.id as FlowName;
    const run = { id: crypto.randomUUID(), began: Date.now(), title: FLOWS[flow].title };
    return recorder({ flow, path: window.location.pathname, site, input: options.input }, (trace) =>
      keepRun({ ...run, fragment: toFragment(trace) }),
    );
  });
  return useMachine(machine, { ...options, inspect });
}

function RunList(): ReactElement | null {
  const runs = useSyncExternalStore(watchRuns, keptRuns);
  if (runs.length === 0) return null;
  return (
    <aside aria-label="Your runs" className="recorded-runs">
      <details>
        <summary>Open a run in the workbench</summary>
        <ol>
          {runs.map(({ id, began, title, fragment }) => (
            <li key={id}>
              <a href={WORKBENCH_PAGE + fragment} target="_blank" rel="noreferrer">
                {title} <time>{format(began, 'HH:mm:ss')}</time>
              </a>
            </li>
          ))}
        </ol>
      </details>
    </aside>
  );
}

/** Records each machine that the app inside it runs, and offers those runs in a corner of the page. */
export function Recording({ children }: { children?: ReactNode }): ReactElement {
  return (
    <FlowRunnerContext value={useRecordedMachine as typeof useMachine}>
      {children}
      <RunList />
    </FlowRunnerContext>
  );
}
