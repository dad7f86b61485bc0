import { Skeleton, Stack, VisuallyHidden } from '@chakra-ui/react';
import type { ReactElement } from 'react';

export function Loading(): ReactElement {
  return (
    <Stack as="output" gap="4">
      <VisuallyHidden>Loading…</VisuallyHidden>
      <Skeleton h="7" w="40%" />
      <Skeleton h="12" />
      <Skeleton h="12" />
      <Skeleton h="12" w="75%" />
    </Stack>
  );
}
