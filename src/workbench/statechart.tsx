import { chakra } from '@chakra-ui/react';
import type { ElkExtendedEdge, ElkNode } from 'elkjs';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { type Chart, type ChartState, statesIn } from '#machines/chart.ts';
import { Loading } from '#ui/loading.tsx';
import { FONT_SIZE, type Layout, layOut, LINE_HEIGHT, linesOf } from './chart-layout.ts';
import type { Run } from './use-run.ts';

const CHART_STYLE = {
  '& text': { fill: 'fg' },
  '& .state': { cursor: 'pointer', outline: 'none', scrollMargin: '12' },
  '& .state > rect': { fill: 'bg.panel', stroke: 'border.control' },
  '& .state[data-nested] > rect': { fill: 'bg.subtle' },
  '& .state:is(:hover, :focus-visible) > rect': { stroke: 'brand.focusRing', strokeWidth: '2px' },
  '& .state[aria-current=true] > rect': { fill: 'brand.subtle', stroke: 'brand.fg', strokeWidth: '1.5px' },
  '& .state[aria-current=true]:not([data-nested]) > rect': { fill: 'brand.solid' },
  '& .state[aria-current=true]:not([data-nested]) > text': { fill: 'brand.contrast' },
  '& .state[aria-current=true]:not([data-nested]) > rect + rect': { stroke: 'brand.contrast' },
  '& .edge': { pointerEvents: 'none' },
  '& .edge > polyline': { fill: 'none', stroke: 'fg.muted' },
  '& .edge > text': { fill: 'fg.muted' },
  '& .edge[data-unvisited] > polyline': { strokeDasharray: '3 3', stroke: 'border.control' },
  '& .edge[data-last] > polyline': { stroke: 'orange.fg', strokeWidth: '2px' },
  '& .edge[data-last] > text': { fill: 'orange.fg', fontWeight: 'bold' },
};

/** Pans the chart as little as it can, and leaves the page where it is. */
const WITHIN_VIEWPORT = { block: 'nearest', inline: 'nearest', container: 'nearest' } as const;

const flag = (isSet: boolean): '' | undefined => (isSet ? '' : undefined);

function State({
  state,
  box,
  isActive,
  onJump,
}: {
  state: ChartState;
  box: ElkNode;
  isActive: boolean;
  onJump: () => void;
}): ReactElement {
  const { x = 0, y = 0, width = 0, height = 0 } = box;
  const element = useRef<SVGGElement>(null);
  const isCurrentStep = isActive && state.children.length === 0;
  useEffect(() => {
    if (isCurrentStep) element.current?.scrollIntoView(WITHIN_VIEWPORT);
  }, [isCurrentStep]);
  return (
    <g
      ref={element}
      className="state"
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- SVG has no button element.
      role="button"
      tabIndex={0}
      aria-label={`Go to ${state.id}`}
      aria-current={isActive}
      data-nested={flag(state.children.length > 0)}
      onClick={onJump}
      onKeyDown={({ key }) => key === 'Enter' && onJump()}
    >
      <rect
        {...{ x, y, width, height }}
        rx="6"
        strokeDasharray={state.type === 'parallel' ? '6 3' : undefined}
      />
      {state.type === 'final' && <rect x={x + 3} y={y + 3} width={width - 6} height={height - 6} rx="4" />}
      {linesOf(state).map((line, index) => (
        <text
          key={line}
          x={x + 12}
          y={y + 20 + index * LINE_HEIGHT}
          fontWeight={index === 0 ? 'bold' : undefined}
        >
          {line}
        </text>
      ))}
    </g>
  );
}

function Edge({
  edge,
  isLast,
  isVisited,
}: {
  edge: ElkExtendedEdge;
  isLast: boolean;
  isVisited: boolean;
}): ReactElement {
  const points = (edge.sections ?? []).flatMap(({ startPoint, bendPoints = [], endPoint }) => [
    startPoint,
    ...bendPoints,
    endPoint,
  ]);
  const { x = 0, y = 0, text } = edge.labels?.[0] ?? {};
  return (
    <g className="edge" data-last={flag(isLast)} data-unvisited={flag(!isVisited)}>
      <polyline points={points.map((point) => `${point.x},${point.y}`).join(' ')} markerEnd="url(#arrow)" />
      <text x={x} y={y + FONT_SIZE}>
        {text}
      </text>
    </g>
  );
}

export function Statechart({
  chart,
  run,
  onJump,
}: {
  chart: Chart;
  run: Run;
  onJump: (id: string) => void;
}): ReactElement {
  const [layout, setLayout] = useState<Layout>();
  useEffect(() => void layOut(chart).then(setLayout), [chart]);
  if (!layout) return <Loading />;

  const { simulation, visited } = run;
  const active = new Set(simulation.snapshots.flatMap((snapshot) => snapshot._nodes.map(({ id }) => id)));
  return (
    <chakra.svg
      aria-label={`Statechart of ${chart.root.id}`}
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      w="full"
      style={{ maxWidth: `calc(${layout.width}px * var(--zoom))` }}
      mx="auto"
      fontFamily="mono"
      fontSize={`${FONT_SIZE}px`}
      css={CHART_STYLE}
    >
      <marker
        id="arrow"
        viewBox="0 0 8 8"
        refX="8"
        refY="4"
        markerWidth="8"
        markerHeight="8"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0 8 4 0 8z" fill="context-stroke" />
      </marker>
      {statesIn(chart.root).map((state) => {
        const box = layout.nodes.get(state.id);
        return (
          box && (
            <State
              key={state.id}
              state={state}
              box={box}
              isActive={active.has(state.id)}
              onJump={() => onJump(state.id)}
            />
          )
        );
      })}
      {[...layout.edges].map(([id, edge]) => (
        <Edge
          key={id}
          edge={edge}
          isLast={simulation.lastTransitions.includes(id)}
          isVisited={visited.has(id)}
        />
      ))}
    </chakra.svg>
  );
}
