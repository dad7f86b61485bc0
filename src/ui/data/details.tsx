import { Box, Grid, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';

/** A list of labelled values, in as many columns as fit. */
export function Details({ children }: { children: ReactNode }): ReactElement {
  return (
    <Grid as="dl" templateColumns="repeat(auto-fill, minmax(min(13rem, 100%), 1fr))" columnGap="6" rowGap="4">
      {children}
    </Grid>
  );
}

export function Detail({
  label,
  wide,
  children,
}: {
  label: string;
  wide?: boolean;
  children: ReactNode;
}): ReactElement {
  return (
    <Box gridColumn={wide ? '1 / -1' : undefined} textStyle="sm">
      <Text as="dt" color="fg.muted" mb="0.5">
        {label}
      </Text>
      <Box as="dd" whiteSpace="pre-line">
        {children || (
          <Text as="span" color="fg.muted" fontStyle="italic">
            not provided
          </Text>
        )}
      </Box>
    </Box>
  );
}
