import { type Chart, chartOf, type ChartState } from '#machines/chart.ts';
import { FLOWS } from '#workbench/catalogue/flows.ts';

const keyOf = (id: string): string => id.replaceAll('.', '_');

function stateLines(state: ChartState): string[] {
  const key = keyOf(state.id);
  const title = [state.name, ...state.invokes.map((call) => `↻ ${call}`)].join(' ');
  const inner = state.children.flatMap(stateLines).map((line) => `  ${line}`);
  return [
    ...(inner.length > 0 ? [`state "${title}" as ${key} {`, ...inner, '}'] : [`state "${title}" as ${key}`]),
    ...(state.isInitial ? [`[*] --> ${key}`] : []),
    ...(state.type === 'final' ? [`${key} --> [*]`] : []),
  ];
}

function mermaid({ root, transitions }: Chart): string {
  const arrows = transitions.map(
    ({ source, target, label }) => `${keyOf(source)} --> ${keyOf(target)}: ${label}`,
  );
  return [
    '```mermaid',
    'stateDiagram-v2',
    ...[...root.children.flatMap(stateLines), ...arrows].map((line) => `  ${line}`),
    '```',
  ].join('\n');
}

export function machinesPage(): string {
  const introduction = [
    '# The machines',
    '<!-- Generated from machines/ by `npm run docs`. -->',
    '↻ marks what a state invokes, and brackets a guard. Step through any of them in the [workbench](workbench.md).',
  ];
  const sections = Object.values(FLOWS).map(
    ({ title, source, machine }) =>
      `## ${title}\n\n\`machines/${source.file}.ts\`\n\n${mermaid(chartOf(machine))}`,
  );
  return `${[...introduction, ...sections].join('\n\n')}\n`;
}
