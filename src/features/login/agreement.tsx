import { Box, Button, Heading, Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';

export function Agreement({ text, onAgree }: { text: string; onAgree?: () => void }): ReactElement {
  return (
    <Stack gap="5">
      <Heading as="h2" size="lg">
        Before you sign in
      </Heading>
      <Box textStyle="sm" whiteSpace="pre-wrap">
        {text.trim()}
      </Box>
      <Button onClick={onAgree}>I Agree</Button>
    </Stack>
  );
}
