import { Box, Button, Flex, Heading, Stack, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import type { Chart } from '#machines/chart.ts';
import type { Move } from '#machines/simulation.ts';
import { possibleMoves } from './explore.ts';
import { masked } from './masked.ts';
import type { Trace } from './trace.ts';
import type { Run } from './use-run.ts';

const CODE = { fontFamily: 'mono', textStyle: 'xs', overflowWrap: 'anywhere' } as const;
const LINE = {
  ...CODE,
  variant: 'ghost',
  colorPalette: 'gray',
  h: 'auto',
  minW: '0',
  px: '1.5',
  py: '1',
  whiteSpace: 'normal',
  textAlign: 'start',
  justifyContent: 'start',
  fontWeight: 'normal',
} as const;

function Block({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack as="section" aria-label={title} gap="2">
      <Heading as="h2" size="xs" color="fg.muted" textTransform="uppercase" letterSpacing="wider">
        {title}
      </Heading>
      {children}
    </Stack>
  );
}

function describeMove(move: Move): string {
  if ('send' in move) return move.send.type;
  return 'resolve' in move ? `${move.resolve} succeeds` : `${move.reject} fails ${move.failure.code ?? ''}`;
}

function NextMoves({ trace, simulation }: Run): ReactElement {
  const choices = possibleMoves(trace.flow, simulation);
  const [call] = Object.keys(simulation.calls);
  const toneOf = (move: Move): string => ('send' in move ? 'brand' : 'resolve' in move ? 'green' : 'red');
  return (
    <Block title="Next">
      {call && (
        <Text textStyle="sm">
          How does <b>{call}</b> end?
        </Text>
      )}
      {choices.length === 0 && <Text textStyle="sm">The flow has ended.</Text>}
      <Flex gap="1.5" wrap="wrap">
        {choices.map(({ label, move }) => (
          <Button
            key={label}
            size="xs"
            variant="subtle"
            colorPalette={toneOf(move)}
            onClick={() => simulation.play(move)}
          >
            {label}
          </Button>
        ))}
      </Flex>
    </Block>
  );
}

interface InspectorProps {
  run: Run;
  charts: Chart[];
  load: (trace: Trace) => void;
  onJump: (id: string) => void;
}

export function Inspector({ run, charts, load, onJump }: InspectorProps): ReactElement {
  const { trace, simulation, visited } = run;
  const transitions = charts.flatMap((chart) => chart.transitions);
  const unvisited = transitions.filter(({ id }) => !visited.has(id));
  // The site's configuration is long, and the flavour already names it.
  const contexts = Object.fromEntries(
    simulation.snapshots.map(({ machine, context }) => [
      machine.id,
      { ...(context as object), site: undefined },
    ]),
  );
  return (
    <Stack gap="5">
      <Block title="State">
        <Text as="output" {...CODE} textStyle="sm" fontWeight="bold">
          {simulation.state}
        </Text>
      </Block>
      <NextMoves {...run} />
      <Block title="Trace">
        <Stack gap="0">
          {['start', ...trace.moves.map(describeMove)].map((text, at) => (
            <Button
              key={at}
              {...LINE}
              aria-current={at === trace.at}
              bg={at === trace.at ? 'bg.muted' : undefined}
              color={at > trace.at ? 'fg.muted' : undefined}
              onClick={() => load({ ...trace, at })}
            >
              {at}. {text}
            </Button>
          ))}
        </Stack>
      </Block>
      <Block title="Context">
        <Box as="pre" {...CODE} whiteSpace="pre-wrap">
          {JSON.stringify(masked(contexts), undefined, 1)}
        </Box>
      </Block>
      <Block title="Unvisited">
        <Text textStyle="sm">
          {unvisited.length} of {transitions.length} transitions
        </Text>
        <Stack gap="0">
          {unvisited.map(({ id, source, target, label }) => (
            <Button key={id} {...LINE} onClick={() => onJump(id)}>
              {source}: {label} → {target.split('.').at(-1)}
            </Button>
          ))}
        </Stack>
      </Block>
    </Stack>
  );
}
