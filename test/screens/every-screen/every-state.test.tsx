import { cleanup, render, screen, waitFor } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { FLOW_NAMES, FLOWS } from '#workbench/catalogue/flows.ts';
import { explore } from '#workbench/explore.ts';
import { maskedMove } from '#workbench/masked.ts';
import { offlineFetch } from '#workbench/offline-api.ts';
import { StagedScreen } from '#workbench/staged-screen.tsx';
import { beginning, replay } from '#workbench/trace.ts';

/** These show a skeleton on purpose: there is nothing to do in them but wait. */
const WAITING = [
  'login loading',
  'statusCheck reading',
  'setUp checking',
  'requestAccount invitation.checking',
  'freshProof loading',
];

const shown = () => document.querySelector('[role=dialog]') ?? document.querySelector('main');

test.for(FLOW_NAMES)(
  'every state of %s has a view, and no two of its steps or final states share one',
  async (name) => {
    const views = new Map<string, string>();
    const finals: string[] = [];
    for (const { trace, simulation: unmasked } of explore(beginning(name))) {
      // An invoked machine's states are covered under its own name.
      const [step = ''] = unmasked.state.split(' > ');
      const state = FLOWS[name].starts[trace.start].screen ? `${step} on ${trace.start}` : step;
      if (views.has(state)) continue;
      if (unmasked.snapshots[0]._nodes.some(({ type }) => type === 'final')) finals.push(state);
      // As in a recorded run, which gives a screen the least to go on.
      const simulation = replay({ ...trace, moves: trace.moves.map(maskedMove) });
      vi.spyOn(globalThis, 'fetch').mockImplementation(offlineFetch(name, simulation));
      render(<StagedScreen trace={trace} simulation={simulation} />);

      const isWaiting = WAITING.includes(`${name} ${state}`);
      await waitFor(() => {
        const main = shown();
        expect(screen.queryByText('Loading…') !== null, state).toBe(isWaiting);
        expect(main?.querySelector(isWaiting ? 'output' : 'h1, [role=dialog] h2'), state).toBeTruthy();
        expect(main?.textContent, state).not.toMatch(/Not Found|could not be shown/);
      });
      views.set(state, isWaiting ? state : (shown()?.textContent ?? ''));
      cleanup();
    }

    expect(finals.filter((state) => WAITING.includes(`${name} ${state}`))).toEqual([]);
    const stepOf = (state: string) => (finals.includes(state) ? state : state.split('.')[0]);
    const own = [...views].filter(([state]) => !state.includes(' on '));
    const shared = own.flatMap(([state, view]) =>
      own.flatMap(([other, otherView]) =>
        stepOf(other) !== stepOf(state) && otherView === view ? `${state} = ${other}` : [],
      ),
    );
    expect(shared).toEqual([]);
  },
);
