import { expect, test } from 'vitest';
import { setup, StateMachine } from 'xstate';
import { chartOf, statesIn } from '#machines/chart.ts';
import { simulate } from '#machines/simulation.ts';
import { FLOW_NAMES, FLOWS } from '#workbench/catalogue/flows.ts';
import { explore, shortestTrace } from '#workbench/explore.ts';
import { maskedInput, maskedMove } from '#workbench/masked.ts';
import { beginning, fromFragment, inputOf, replay, siteOf, toFragment } from '#workbench/trace.ts';

function notIn(visited: Set<string>, machine: Parameters<typeof chartOf>[0]) {
  const { root, transitions } = chartOf(machine);
  return [
    ...statesIn(root).flatMap(({ id }) => (visited.has(id) ? [] : id)),
    ...transitions.flatMap(({ id, source, label }) => (visited.has(id) ? [] : `${source}: ${label}`)),
  ];
}

test('every machine is in the catalogue, under its own name and file', () => {
  const modules = import.meta.glob<Record<string, unknown>>('../../machines/**/*.ts', { eager: true });
  const exported = Object.entries(modules).flatMap(([path, exports]) =>
    Object.keys(exports).flatMap((name) => (exports[name] instanceof StateMachine ? `${path} ${name}` : [])),
  );
  const listed = Object.values(FLOWS).map(({ source }) => `../../machines/${source.file}.ts ${source.name}`);
  expect(listed.toSorted()).toEqual(exported.toSorted());
  // The recorder finds a machine's flow by its id.
  expect(Object.values(FLOWS).map(({ machine }) => machine.id)).toEqual(FLOW_NAMES);
});

test('no screen makes a machine of its own, or runs one where the workbench cannot reach it', () => {
  const sources = import.meta.glob<string>('../../src/{app,features,shared,ui}/**/*.{ts,tsx}', {
    eager: true,
    query: '?raw',
    import: 'default',
  });
  const withMachines = Object.keys(sources).filter((path) =>
    /\b(createMachine|createActor|createActorContext|useMachine|useActor|useActorRef)\b/.test(sources[path]),
  );
  expect(withMachines).toEqual(['../../src/shared/use-flow.ts']);
});

test.for(FLOW_NAMES)(
  'generated paths reach every state and transition of %s, none crashes it, and masking changes none',
  (name) => {
    const visited = new Set<string>();
    for (const { trace, simulation } of explore(beginning(name))) {
      expect(simulation.actor.getSnapshot().error).toBeUndefined();
      if ([...simulation.visited].every((id) => visited.has(id))) continue;
      for (const id of simulation.visited) visited.add(id);
      const recorded = { site: siteOf(trace), input: maskedInput(inputOf(trace)) };
      expect(replay({ ...trace, recorded, moves: trace.moves.map(maskedMove) }).state).toBe(simulation.state);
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
