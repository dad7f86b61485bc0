import { Box } from '@chakra-ui/react';
import type { ReactElement } from 'react';

/** What another program is sent, indented for reading. */
export function JsonBox({ label, value }: { label: string; value: unknown }): ReactElement {
  return (
    <Box
      as="section"
      aria-label={label}
      tabIndex={0}
      maxH="96"
      overflowY="auto"
      p="3"
      rounded="l2"
      borderWidth="1px"
      bg="bg.subtle"
      fontFamily="mono"
      textStyle="xs"
      whiteSpace="pre-wrap"
    >
      {JSON.stringify(value, null, 2)}
    </Box>
  );
}
