import { Box, Flex, Grid, Heading } from '@chakra-ui/react';
import { type ReactElement, useMemo, useState } from 'react';
import { chartOf, childMachinesOf } from '#machines/chart.ts';
import { Notice } from '#ui/notice.tsx';
import { FLOWS } from './catalogue/flows.ts';
import { ChartViewport } from './chart-viewport.tsx';
import { shortestTrace } from './explore.ts';
import { Inspector } from './inspector.tsx';
import { ScreenFrame } from './screen-frame.tsx';
import { Statechart } from './statechart.tsx';
import { Toolbar } from './toolbar.tsx';
import { useRun } from './use-run.ts';

export function Workbench(): ReactElement {
  const { load, ...run } = useRun();
  const { machine } = FLOWS[run.trace.flow];
  const charts = useMemo(() => [machine, ...childMachinesOf(machine)].map(chartOf), [machine]);
  const [missed, setMissed] = useState<{ id: string; in: unknown }>();

  const jump = (id: string): void => {
    const trace = shortestTrace(run.trace, id);
    if (trace) load(trace);
    else setMissed({ id, in: run.trace });
  };
  return (
    <Flex direction="column" h={{ lg: '100dvh' }}>
      <Toolbar trace={run.trace} load={load} />
      {run.problem && (
        <Notice status="error" role="alert" rounded="none" flex="none">
          This link could not be followed: {run.problem}
        </Notice>
      )}
      {missed?.in === run.trace && (
        <Notice status="info" role="alert" rounded="none" flex="none">
          This flow never comes to {missed.id}.
        </Notice>
      )}
      <Grid
        as="main"
        flex="1"
        minH="0"
        templateColumns={{ base: 'minmax(0, 1fr)', lg: '19rem minmax(0, 5fr) minmax(0, 4fr)' }}
        templateRows={{ lg: 'minmax(0, 1fr)' }}
      >
        <Box p="4" overflowY="auto" bg="bg.panel" borderEndWidth="1px">
          <Inspector run={run} charts={charts} load={load} onJump={jump} />
        </Box>
        <ChartViewport legend="▸ initial, ↻ invokes. Orange is the last move, and dashed is unvisited. Click a state to go there.">
          {charts.map((chart) => (
            <Box key={chart.root.id}>
              <Heading as="h2" size="sm" fontFamily="mono">
                {chart.root.id}
              </Heading>
              <Statechart chart={chart} run={run} onJump={jump} />
            </Box>
          ))}
        </ChartViewport>
        <Box h={{ base: '100dvh', lg: 'auto' }}>
          <ScreenFrame trace={run.trace} simulation={run.simulation} />
        </Box>
      </Grid>
    </Flex>
  );
}
