import { Box, Circle, Heading, Stack } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useDocumentTitle } from './document-title.ts';
import { Sheet } from './surface.tsx';

export interface OutcomeProps {
  icon: LucideIcon;
  tone: 'green' | 'orange' | 'red' | 'brand' | 'gray';
  title: string;
  /** The punctuation between the title and the text, where the two read as one sentence. */
  titlePunctuation?: '.' | ':';
  /** A link or button that leads on, so that no outcome is a dead end. */
  action: ReactNode;
  children: ReactNode;
}

/** The end of a flow: what happened, and what to do next. */
export function Outcome({
  icon: Icon,
  tone,
  title,
  titlePunctuation,
  action,
  children,
}: OutcomeProps): ReactElement {
  useDocumentTitle(title);
  return (
    <Sheet>
      <Stack align="center" textAlign="center" gap="5">
        <Circle size="12" colorPalette={tone} bg="colorPalette.subtle" color="colorPalette.fg">
          <Icon />
        </Circle>
        <Box w="full">
          <Heading as="h1" size="xl" mb="2">
            {title}
            {titlePunctuation}
          </Heading>{' '}
          <Box color="fg.muted">{children}</Box>
        </Box>
        {action}
      </Stack>
    </Sheet>
  );
}
