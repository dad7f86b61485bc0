import type { Move } from '#machines/simulation.ts';
import { FLOWS } from './catalogue/flows.ts';
import { inputOf, replay, shareable, siteOf, type Trace } from './trace.ts';

function asLine(move: Move): string {
  if ('send' in move) return `flow.send(${JSON.stringify(move.send)});`;
  if ('reject' in move)
    return `flow.reject(${JSON.stringify(move.reject)}, ${JSON.stringify(move.failure)});`;
  return `flow.resolve(${JSON.stringify(move.resolve)}, ${JSON.stringify(move.output)});`;
}

/** A whole test file for test/machines/ that plays the trace and expects the state that it ends in. */
export function asTest(trace: Trace): string {
  const { title, source, starts } = FLOWS[trace.flow];
  const moves = shareable(trace.moves.slice(0, trace.at));
  const { state } = replay({ ...trace, moves });

  const site = siteOf(trace);
  const overrides = starts[trace.start]?.site;
  const siteCode = overrides
    ? `{ ...FLAVOURS.${trace.flavour}, ${JSON.stringify(overrides).slice(1, -1)} }`
    : `FLAVOURS.${trace.flavour}`;
  const json = JSON.stringify(inputOf(trace, site)) as string | undefined;
  const input = trace.recorded ? json : json?.replace(JSON.stringify(site), siteCode);
  const start = trace.recorded ? 'as recorded' : trace.start;

  return [
    "import { expect, test } from 'vitest';",
    ...(input?.includes('FLAVOURS') ? ["import { FLAVOURS } from '#machines/flavours.ts';"] : []),
    `import { ${source.name} } from '#machines/${source.file}.ts';`,
    "import { simulate } from '#machines/simulation.ts';",
    '',
    `test(${JSON.stringify(`${title}, ${start}, comes to ${state}`)}, () => {`,
    `  const flow = simulate(${[source.name, input].filter(Boolean).join(', ')});`,
    ...moves.map((move) => `  ${asLine(move)}`),
    `  expect(flow.state).toBe('${state}');`,
    '});',
    '',
  ].join('\n');
}
