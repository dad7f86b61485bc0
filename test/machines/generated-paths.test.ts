import { expect, test } from 'vitest';
import { setup, StateMachine } from 'xstate';
import { chartOf, statesIn } from '#machines/chart.ts';
import { simulate } from '#machines/simulation.ts';
import { FLOW_NAMES, FLOWS } from '#workbench/catalogue/flows.ts';
import { explore, shortestTrace } from '#workbench/explore.ts';
import { beginning, fromFragment, replay, toFragment } from '#workbench/trace.ts';

function notIn(visited: Set<string>, machine: Parameters<typeof chartOf>[0]) {
  const { root, transitions } = chartOf(machine);
  return [
    ...statesIn(root).flatMap(({ id }) => (visited.has(id) ? [] : id)),
    ...transitions.flatMap(({ id, source, label }) => (visited.has(id) ? [] : `${source}: ${label}`)),
  ];
}

test('every machine is in the catalogue, under its own name and file', () => {
  const modules = import.meta.glob<Record<string, unknown>>('../../machines/*.ts', { eager: true });
  const exported = Object.entries(modules).flatMap(([path, exports]) =>
    Object.keys(exports).flatMap((name) => (exports[name] instanceof StateMachine ? `${path} ${name}` : [])),
  );
  const listed = Object.values(FLOWS).map(({ source }) => `../../machines/${source.file}.ts ${source.name}`);
  expect(listed.toSorted()).toEqual(exported.toSorted());
});

test.for(FLOW_NAMES)(
  'generated paths reach every state and transition of %s, and none crashes it',
  (name) => {
    const visited = new Set<string>();
    for (const { simulation } of explore(beginning(name))) {
      for (const id of simulation.visited) visited.add(id);
      expect(simulation.actor.getSnapshot().error).toBeUndefined();
    }
    expect(notIn(visited, FLOWS[name].machine)).toEqual([]);
  },
);

test('a state or a transition that no run passes is reported', () => {
  const machine = setup({ guards: { never: () => false } }).createMachine({
    id: 'door',
    initial: 'shut',
    states: {
      shut: { on: { push: [{ guard: 'never', target: 'broken' }, { target: 'open' }] } },
      open: {},
      broken: {},
    },
  });
  expect(notIn(simulate(machine).send({ type: 'push' }).visited, machine)).toEqual([
    'door.broken',
    'door.shut: push [never]',
  ]);
});

test('a jump takes the shortest way, and changes the flavour only if it must', () => {
  const org = beginning('requestAccount', { flavour: 'org' });
  expect(shortestTrace(org, 'requestAccount.success')).toMatchObject({ flavour: 'org', at: 2 });
  expect(shortestTrace(org, 'requestAccount.form.method.exception')).toMatchObject({ flavour: 'mil', at: 1 });
});

test('a link comes back to the same state, and holds no secret that was typed', () => {
  const moves = [
    { resolve: 'load', output: {} },
    { send: { type: 'submit', credentials: { id: 'mia', token: 'my-real-token' } } },
  ];
  const fragment = toFragment({ ...beginning('login', { start: 'with a redirect' }), moves, at: 2 });
  expect(fragment).not.toContain('my-real-token');
  expect(replay(fromFragment(fragment)).state).toBe('signIn.checking');
});

test('a move that is not possible says so, and in which state', () => {
  const flow = replay(beginning('unlock'));
  expect(() => flow.send({ type: 'retry' })).toThrow('retry is not possible in verifying > email.editing');
  expect(() => flow.resolve('verification')).toThrow('verification is not pending');
});
