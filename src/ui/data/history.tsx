import { Box, Text, Timeline } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatDateTime } from './dates.ts';

export interface HistoryEntry {
  id: number;
  icon: LucideIcon;
  tone: string;
  title: string;
  time: string;
  comment: string;
  highlighted?: boolean;
}

export function History({ entries }: { entries: HistoryEntry[] }): ReactElement {
  return (
    <Timeline.Root size="lg" variant="subtle">
      {entries.map(({ id, icon: Icon, tone, title, time, comment, highlighted }) => (
        <Timeline.Item key={id}>
          <Timeline.Connector>
            <Timeline.Separator />
            <Timeline.Indicator
              colorPalette={tone}
              bg="colorPalette.subtle"
              color="colorPalette.fg"
              outlineColor="bg.panel"
            >
              <Icon size={14} />
            </Timeline.Indicator>
          </Timeline.Connector>
          <Timeline.Content
            gap="0.5"
            minW="0"
            pb="5"
            css={{ '[role=listitem]:last-of-type > &': { pb: '0' } }}
            textStyle="sm"
          >
            <Text fontWeight="medium">{title}</Text>
            <Text textStyle="xs" color="fg.muted">
              <time dateTime={time}>{formatDateTime(time)}</time>
            </Text>
            {comment && (
              <Box
                as={highlighted ? 'mark' : 'p'}
                mt="1.5"
                px="3"
                py="2"
                rounded="l2"
                whiteSpace="pre-wrap"
                bg={highlighted ? 'orange.subtle' : 'bg.muted'}
                color={highlighted ? 'orange.fg' : 'fg'}
              >
                {comment}
              </Box>
            )}
          </Timeline.Content>
        </Timeline.Item>
      ))}
    </Timeline.Root>
  );
}
