import { Grid, Stack } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';

/** Panels of facts, with a narrower column of actions and history beside them where there is room. */
export function TwoColumns({ aside, children }: { aside: ReactNode; children: ReactNode }): ReactElement {
  return (
    <Grid templateColumns={{ base: 'minmax(0, 1fr)', xl: 'minmax(0, 1fr) 24rem' }} gap="6" alignItems="start">
      <Stack gap="6">{children}</Stack>
      <Stack gap="6">{aside}</Stack>
    </Grid>
  );
}
